// The connection to playtell. It comes back by itself, and every connection begins with the whole history.

const SILENCE_MS = 4000;
const RETRY_MS = 1000;
// A browser allows one server only six connections, so a tab that stays hidden gives its own back.
const HIDDEN_MS = 20000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function follow(onLines, onLoss) {
  for (;;) {
    while (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    try {
      if ((await read(onLines)) === "hidden") continue;
    } catch (error) {
      console.warn("The stream broke off:", error);
    }
    onLoss();
    await pause(RETRY_MS);
  }
}

async function read(onLines) {
  const control = new AbortController();
  const watch = () => setTimeout(() => control.abort(), SILENCE_MS);
  let watchdog = watch();
  let seen = performance.now();
  let rest = "";
  try {
    const response = await fetch("stream", { signal: control.signal });
    if (!response.ok) throw new Error(response.statusText);
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    for (;;) {
      const { value, done } = await reader.read();
      if (done) return "ended";
      clearTimeout(watchdog);
      const lines = (rest + decoder.decode(value, { stream: true })).split("\n");
      rest = lines.pop();
      onLines(lines.map((line) => JSON.parse(line)));
      watchdog = watch();
      if (!document.hidden) seen = performance.now();
      else if (performance.now() - seen > HIDDEN_MS) return "hidden";
    }
  } finally {
    clearTimeout(watchdog);
    control.abort();
  }
}

/** Steers a log: `paused`, `speed` or `seek`. A failure shows as a lost connection. */
export function steer(order) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(order) };
  fetch("control", request).catch((error) => console.warn("The log could not be steered:", error));
}
