// Finds text that is cut off or lies over other text, in the page and on its canvases.

const written = new Map();
const { fillText, reset } = CanvasRenderingContext2D.prototype;
Object.assign(CanvasRenderingContext2D.prototype, {
  reset() {
    written.set(this.canvas, []);
    reset.call(this);
  },
  fillText(text, x, y) {
    const size = this.measureText(text);
    const [left, right] = [x - size.actualBoundingBoxLeft, x + size.actualBoundingBoxRight];
    written.get(this.canvas)?.push({ text: String(text), left, right, top: y - size.actualBoundingBoxAscent, bottom: y + size.actualBoundingBoxDescent });
    fillText.call(this, text, x, y);
  },
});

window.writtenOn = (id) => written.get(document.getElementById(id)) ?? [];

/** `skipped` selects a part of the page to leave out. */
window.illegible = (skipped = "script, defs") => {
  const SLACK = 1;
  const faults = [];
  const sticksOut = (box, room, axes = [true, true]) =>
    (axes[0] && (box.left < room.left - SLACK || box.right > room.right + SLACK)) ||
    (axes[1] && (box.top < room.top - SLACK || box.bottom > room.bottom + SLACK));
  const findOverlaps = (boxes) =>
    boxes.sort((a, b) => a.top - b.top).forEach((a, place) => {
      for (let next = place + 1; boxes[next]?.top < a.bottom - SLACK; next++) {
        const b = boxes[next];
        if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK) faults.push(`"${a.text}" overlaps "${b.text}"`);
      }
    });

  // Text in a list that scrolls is compared only with that list's own.
  const layers = new Map();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const page = { left: -scrollX, right: document.documentElement.clientWidth - scrollX };
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (!data.trim() || parentElement.closest(skipped) || !parentElement.checkVisibility({ visibilityProperty: true })) continue;
    let layer = parentElement.closest("dialog, [popover]");
    const rooms = [[page, [true, false]]];
    for (let node = parentElement; node !== document.body; node = node.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(node);
      const scrolls = ["auto", "scroll"].includes(overflowY) && node.scrollHeight > node.clientHeight;
      if (overflowX !== "visible") rooms.push([node.getBoundingClientRect(), [true, !scrolls]]);
      if (scrolls) {
        layer = node;
        break;
      }
    }
    if (!layers.has(layer)) layers.set(layer, []);
    range.selectNodeContents(walker.currentNode);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box has room above and below its letters.
      const box = { text: data.trim().slice(0, 40), left, right, top: top + 0.15 * height, bottom: bottom - 0.15 * height };
      if (right - left <= SLACK) continue;
      if (rooms.some(([room, axes]) => sticksOut(box, room, axes))) faults.push(`"${box.text}" is cut`);
      layers.get(layer).push(box);
    }
  }
  for (const boxes of layers.values()) findOverlaps(boxes);

  for (const [canvas, boxes] of written) {
    // A player who stands off the pitch may be half out of the picture.
    const words = boxes.filter(({ text }) => canvas.id !== "action" || !/^\d+$/.test(text));
    const room = { left: 0, top: 0, right: canvas.clientWidth, bottom: canvas.clientHeight };
    for (const box of words) if (sticksOut(box, room)) faults.push(`"${box.text}" is cut on #${canvas.id}`);
    findOverlaps([...boxes]);
  }
  return faults;
};
