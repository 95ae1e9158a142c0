// Small helpers. Words only ever reach the page as text nodes, never as markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child != null && child !== false));
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export const percent = (probability) => `${Math.round(100 * probability)}%`;

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** The likeliest `count` pairs of name and probability. */
export const likeliest = (odds, count) => Object.entries(odds ?? {}).sort((a, b) => b[1] - a[1]).slice(0, count);

/** A canvas's context, cleared, in CSS pixels at the screen's own sharpness. */
export function freshContext(canvas, width, height) {
  const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext("2d");
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}
