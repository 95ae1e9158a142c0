// The style sheet's colours and sizes, for what is drawn on a canvas.

const style = getComputedStyle(document.documentElement);
const read = (name) => style.getPropertyValue(`--${name}`);

export const colours = Object.fromEntries(
  ["page", "panel", "raised", "line", "text", "muted", "true", "missed", "alarm"].map((name) => [name, read(name)]),
);
colours.open = read("call");

// They differ in lightness as well as in hue.
const GROUPS = ["#b9a3ff", "#f2f2f2", "#5fd6c4", "#ee8866", "#6f9bff", "#d6e58a", "#ffaabb", "#a08f7a"];

/** A group keeps its id, and so its colour. */
export const groupColour = (id) => GROUPS[id % GROUPS.length];

export const rem = () => parseFloat(style.fontSize);

export const font = (size) => `700 ${size}px ${style.fontFamily}`;
