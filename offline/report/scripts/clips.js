// Plays a cited moment.

const ABSENT = -32768;
/** In seconds: a longer moment is played faster than it happened. */
const LONGEST = 10;
const REST = 1;
const TRAIL = 6;
/** A move of this share of the picture between two samples is a jump, such as a ball that is put on its spot. */
const JUMP = 0.15;
const NUMBERED = 30;

/** For each track, its place in each sample, or null. This undoes `_pack` in footage.py. */
async function unpack({ packed, times, origin, quantum }) {
  const zipped = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  const bytes = new Uint8Array(await new Response(zipped.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
  const [count, samples] = [bytes.length / 2, times.length];
  const [steps, values] = [new Int16Array(count), new Int16Array(count)];
  for (let at = 0; at < count; at++) {
    const goesOn = at % samples > 0;
    steps[at] = (goesOn ? steps[at - 1] : 0) + bytes[at] + 256 * bytes[count + at] - 128;
    values[at] = (goesOn ? values[at - 1] : 0) + steps[at];
  }
  return Array.from({ length: count / samples / 2 }, (_, track) =>
    times.map((_, sample) => {
      const place = [0, 1].map((axis) => values[(2 * track + axis) * samples + sample]);
      return place[0] === ABSENT ? null : place.map((value, axis) => origin[axis] + value * quantum);
    }),
  );
}

function placeAt(track, position) {
  const [from, to] = [track[Math.floor(position)], track[Math.ceil(position)]];
  if (!from || !to || Math.hypot(to[0] - from[0], to[1] - from[1]) > JUMP * data.size[0]) return from;
  return from.map((value, axis) => value + (to[axis] - value) * (position % 1));
}

class Player {
  constructor(dialog) {
    this.part = (name) => dialog.querySelector(`[data-part="${name}"]`);
    this.dialog = dialog;
    this.part("toggle").addEventListener("click", () => this.run(!this.playing));
    this.part("scrub").addEventListener("input", () => {
      this.run(false);
      this.show(this.part("scrub").valueAsNumber);
    });
    dialog.addEventListener("close", () => this.run(false));
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  }

  async open(key) {
    const clip = (this.clip = data.clips[key]);
    const number = Number(key.split(" ")[0]);
    const { opponent, ground } = data.matches[number];
    const stage = this.part("stage");
    const labels = data.labels[clip.labels];
    const most = Math.max(...labels.map(({ length }) => length));
    const radius = clip.objects ? 8.5 : Math.min(5, 24 / Math.sqrt(most));
    this.tracks = await unpack(clip);
    stage.replaceChildren();
    add(stage, "use", { href: ground });
    this.trail = add(stage, "polyline", { fill: "none", stroke: "#fff", "stroke-width": 1.5, "stroke-opacity": 0.6 });
    const shown = (label) => (clip.objects && most <= NUMBERED ? label : "");
    this.discs = labels.flatMap((side, place) => side.map((label) => disc(stage, data.colours[place], radius, shown(label))));
    for (let object = 0; object < clip.objects; object++) this.discs.push(disc(stage, "#fff", 3.4));
    this.part("match").textContent = `Match ${number + 1}`;
    this.part("opponent").textContent = opponent;
    this.part("scrub").max = clip.times.length - 1;
    this.show(0);
    this.dialog.showModal();
    this.run(true);
  }

  show(position) {
    this.position = position;
    this.tracks.forEach((track, place) => move(this.discs[place], placeAt(track, position)));
    const object = this.clip.objects ? this.tracks.at(-1) : [];
    const trail = [...object.slice(Math.max(0, Math.ceil(position) - TRAIL), Math.ceil(position)), placeAt(object, position)];
    set(this.trail, { points: trail.filter(Boolean).join(" ") });
    this.part("scrub").value = position;
    this.part("time").textContent = `${data.clock} ${this.clip.times[Math.round(position)]}`;
  }

  /** It plays round and round, with a rest on the last sample. */
  run(playing) {
    this.playing = playing;
    this.part("toggle").textContent = playing ? "Pause" : "Play";
    cancelAnimationFrame(this.request);
    if (!playing) return;
    const { times } = this.clip;
    const last = times.length - 1;
    const seconds = Math.min(LONGEST, (times[last] - times[0]) / data.pace) || REST;
    const began = performance.now() - (1000 * seconds * this.position) / (last || 1);
    const step = () => {
      this.show(last * Math.min(1, (((performance.now() - began) / 1000) % (seconds + REST)) / seconds));
      this.request = requestAnimationFrame(step);
    };
    step();
  }
}

const player = new Player(document.getElementById("player"));
document.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-clip]")?.dataset.clip;
  if (key) player.open(key);
});
