// What the clips and the shape share: the page's data, and drawing in an SVG.

const data = JSON.parse(document.getElementById("data").textContent);
const INK = "#0c1117";

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

const add = (parent, tag, attributes = {}) => parent.appendChild(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes));

function disc(parent, colour, radius, label = "") {
  const group = add(parent, "g");
  add(group, "circle", { r: radius, fill: colour, stroke: INK, "stroke-width": Math.min(1, radius / 4) });
  if (label) {
    const size = radius * Math.min(1.3, 2.4 / label.length);
    add(group, "text", { y: 0.36 * size, fill: INK, "font-size": size, "font-weight": 700, "text-anchor": "middle" }).textContent = label;
  }
  return group;
}

/** A place of null hides it. */
const move = (node, place) => set(node, { visibility: place ? "visible" : "hidden", transform: `translate(${place ?? 0})` });
