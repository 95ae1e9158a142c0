// The connection to playtell. It comes back by itself, and every connection begins with a match's whole history.

const SILENCE_MS = 4000;
const RETRY_MS = 1000;
// A browser allows one server only six connections, so a tab that stays hidden gives its own back.
const HIDDEN_MS = 20000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Stream {
  constructor(onLines, onLoss) {
    /** The match to follow. Empty means the newest. */
    this.key = "";
    this.follow(onLines, onLoss);
  }

  choose(key) {
    if (key === this.key) return;
    this.key = key;
    this.control?.abort("chosen");
  }

  /** Asks a log for a match's first `frames`, without waiting for their time. A failure shows as a lost connection. */
  reach(match, frames) {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ match, frames }) };
    fetch("reach", request).catch((error) => console.warn("The log could not be skipped through:", error));
  }

  async follow(onLines, onLoss) {
    for (;;) {
      while (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      this.control = new AbortController();
      try {
        await this.read(this.control, onLines);
      } catch (error) {
        if (!this.control.signal.aborted) console.warn("The stream broke off:", error);
      }
      if (["chosen", "hidden"].includes(this.control.signal.reason)) continue;
      this.control.abort();
      onLoss();
      await pause(RETRY_MS);
    }
  }

  async read(control, onLines) {
    const watch = () => setTimeout(() => control.abort("silent"), SILENCE_MS);
    let watchdog = watch();
    let seen = performance.now();
    let rest = "";
    try {
      const response = await fetch(`stream?match=${this.key}`, { signal: control.signal });
      if (!response.ok) throw new Error(response.statusText);
      const reader = response.body.getReader();
      const decoder = new TextDecoder();
      for (;;) {
        const { value, done } = await reader.read();
        if (done || control.signal.aborted) return;
        clearTimeout(watchdog);
        const texts = (rest + decoder.decode(value, { stream: true })).split("\n");
        rest = texts.pop();
        const lines = texts.map((text) => JSON.parse(text));
        this.key = lines.findLast((line) => line.match)?.match.key ?? this.key;
        onLines(lines);
        watchdog = watch();
        if (!document.hidden) seen = performance.now();
        else if (performance.now() - seen > HIDDEN_MS) return control.abort("hidden");
      }
    } finally {
      clearTimeout(watchdog);
    }
  }
}
