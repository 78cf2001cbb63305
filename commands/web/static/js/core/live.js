// Keeping the page up to date. The stream says when to look again; EventSource is not used,
// because it cannot send the token in a header.

import { pause, request } from "./api.js";
import { flush } from "./outbox.js";
import { refresh } from "./refresh.js";
import { change, state } from "./state.js";

const SILENCE_MS = 25_000; // the server pings every 10 s
const SHORTEST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 4_000;
const NUDGE = ": refresh";

let connection = new AbortController();
let woken = false;
let hurry = () => {};

/** @returns {Promise<void>} */
const hurried = () =>
  new Promise((resolve) => {
    hurry = resolve;
  });

/**
 * Yield the stream's whole lines, as many at a time as have come.
 * @param {ReadableStream<Uint8Array>} body
 */
async function* linesOf(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    yield lines;
  }
}

/** @param {AbortController} own */
async function follow(own) {
  let watchdog = setTimeout(() => own.abort(), SILENCE_MS);
  try {
    const { body } = await request("stream", { signal: own.signal });
    if (!body) return;
    if (state.page) state.nudges += 1; // one may have been missed
    await refresh(); // after the stream has opened, so that no entry falls between the two
    if (own.signal.aborted) return;
    change(state, { stream: "open" });
    flush();
    for await (const lines of linesOf(body)) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => own.abort(), SILENCE_MS);
      if (lines.includes(NUDGE)) state.nudges += 1;
      if (lines.some((line) => line === NUDGE || line.startsWith("id:"))) refresh();
    }
  } finally {
    clearTimeout(watchdog);
    own.abort();
  }
}

/** Open the stream anew, as a phone that has slept may hold a dead connection. */
function reconnect() {
  woken = true;
  connection.abort();
  hurry();
}

export async function stayLive() {
  addEventListener("online", reconnect);
  addEventListener("offline", () => connection.abort());
  document.addEventListener("visibilitychange", reconnect);
  let wait = SHORTEST_WAIT_MS;
  while (!state.revoked) {
    // A browser allows six connections to a server, so a tab that is out of sight holds none.
    while (document.hidden) await hurried();
    woken = false;
    connection = new AbortController();
    await follow(connection).catch(() => {}); // whatever ended it, the cure is to connect again
    if (woken) {
      if (state.stream === "open") change(state, { stream: "connecting" });
      continue;
    }
    wait = state.stream === "lost" ? Math.min(wait * 2, LONGEST_WAIT_MS) : SHORTEST_WAIT_MS;
    change(state, { stream: "lost" });
    await Promise.race([pause(wait), hurried()]);
  }
}
