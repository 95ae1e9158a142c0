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

export const percent = (probability) => `${Math.floor(100 * probability + 0.5)}%`;

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** The likeliest `count` pairs of name and probability. */
export const likeliest = (probabilities, count) =>
  Object.entries(probabilities ?? {}).sort((a, b) => b[1] - a[1]).slice(0, count);

/** A canvas's context, cleared, in CSS pixels at the screen's own sharpness. */
export function freshContext(canvas, width, height) {
  const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext("2d");
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

const FIT_STEP = 0.05;
const SMALLEST_FIT = 0.6;

/** Shrinks a box's words, by its `--fit`, until they fit it. With `keep` they grow again only in another window. */
export function fit(node, keep = false) {
  const window = `${innerWidth} ${innerHeight}`;
  let size = keep && node.dataset.window === window ? Number(node.style.getPropertyValue("--fit")) : 1;
  node.dataset.window = window;
  node.style.setProperty("--fit", size);
  while (node.scrollHeight > node.clientHeight && size > SMALLEST_FIT) node.style.setProperty("--fit", (size -= FIT_STEP));
}

export const sentence = (words) => words.charAt(0).toUpperCase() + words.slice(1);

const LONGEST_NAME = 12;

/** An agent as the panels name it. A long id, such as a UUID, is known by its beginning. */
export const agentName = (id) => `#${String(id).length > LONGEST_NAME ? `${String(id).slice(0, 8)}…` : id}`;
