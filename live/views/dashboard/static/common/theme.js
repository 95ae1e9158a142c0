// Light or dark, and the style sheet's colours and sizes for what is drawn on a canvas.

import { $ } from "./dom.js";

const root = document.documentElement;
const style = getComputedStyle(root);
const read = (name) => style.getPropertyValue(`--${name}`);

/** The panels' colours in the present theme. */
export const colours = {};

/** The field is dark in both themes, so its colours stay. */
export const ink = {
  dark: "#0c1117",
  light: "#ffffff",
  sides: ["#56b4e9", "#e69f00"],
  open: "#f0e442",
  true: "#3ddbb0",
  missed: "#f08bbd",
  undecided: "#c5d0db",
  advice: "#d7c2ff",
};

// They differ in lightness as well as in hue.
const GROUPS = ["#b9a3ff", "#c9ced4", "#5fd6c4", "#ee8866", "#6f9bff", "#c4d66a", "#ffaabb", "#a08f7a"];
const PLANS = ["#3d9be9", "#e8793a", "#1fae85", "#c76bd1", "#c9a511", "#e2577e", "#7f7bf0", "#6fae35", "#17aebf", "#a9825a"];

/** A group keeps its id, and so its colour. */
export const groupColour = (id) => GROUPS[id % GROUPS.length];

export const planColour = (name, names) => (name === "unknown" ? "#8794a2" : PLANS[names.indexOf(name) % PLANS.length]);

export const rem = () => parseFloat(style.fontSize);

export const font = (size) => `700 ${size}px ${style.fontFamily}`;

/** The system's theme holds until the viewer chooses one. */
export function listenForTheme(changed) {
  const system = matchMedia("(prefers-color-scheme: light)");
  const apply = () => {
    root.dataset.theme = localStorage.theme ?? (system.matches ? "light" : "dark");
    for (const name of ["page", "panel", "raised", "line", "muted", "true", "missed", "open"]) colours[name] = read(name);
    Object.assign(colours, { undecided: colours.muted, sides: [read("side-0"), read("side-1")] });
    changed();
  };
  system.addEventListener("change", apply);
  $("theme").addEventListener("click", () => {
    localStorage.theme = root.dataset.theme === "light" ? "dark" : "light";
    apply();
  });
  apply();
}
