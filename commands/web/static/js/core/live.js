// Keeping the page up to date. The stream says when to look again; EventSource is not used,
// because it cannot send the token in a header. Some tunnels hold a stream back, so the page
// polls while it is silent.

import { get, pause, request } from "./api.js";
import { offerHomeScreen } from "./home-screen.js";
import { flush } from "./outbox.js";
import { onRefresh, refresh } from "./refresh.js";
import { change, state } from "./state.js";
import { keepAwake } from "./wake-lock.js";

/** @import { Pulse } from "./types.js" */

const GREETING_DUE_MS = 500; // the server greets at once,
const PING_DUE_MS = 12_000; // and pings every 10 s
const DEAD_MS = 25_000;
const POLL_MS = 2_000;
const SHORTEST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 4_000;
const [GREETING, PING, NUDGE] = ["retry:", ": ping", ": refresh"];

let connection = new AbortController();
let wait = SHORTEST_WAIT_MS;
let woken = false;
let hurry = () => {};
let nextPoll = 0;
/** @type {{mark?: string} | null} While the page polls, what the last poll found. */
let polling = null;

/** @returns {Promise<void>} */
const hurried = () =>
  new Promise((resolve) => {
    hurry = resolve;
  });

/**
 * Yield the stream's whole lines but for the blank ones, as many at a time as have come.
 * @param {ReadableStream<Uint8Array>} body
 */
async function* linesOf(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    yield lines.filter(Boolean);
  }
}

/** Fetch the page's answer, and have all else that it shows fetched again. */
function refreshAll() {
  if (state.page) state.nudges += 1;
  return refresh();
}

function markReached() {
  if (state.stream === "open") return;
  change(state, { stream: "open" });
  flush();
}

/** @param {number} ms Polling stops, and begins anew after this long. */
function pollAfter(ms) {
  polling = null;
  clearTimeout(nextPoll);
  nextPoll = setTimeout(poll, ms);
}

async function poll() {
  if (document.hidden || state.revoked) return;
  polling ??= {};
  const own = polling;
  /** @type {Pulse | null} */
  const pulse = await get("page/pulse").catch(() => null);
  if (own !== polling) return;
  if (pulse) {
    if (pulse.mark !== own.mark) await refreshAll();
    else if (pulse.receipt !== state.page?.log.receipt) await refresh();
    own.mark = pulse.mark;
    markReached();
  } else if (state.stream !== "lost") change(state, { stream: "lost" });
  if (own === polling) nextPoll = setTimeout(poll, POLL_MS);
}

/** @param {AbortController} own */
async function follow(own) {
  let watchdog = setTimeout(() => own.abort(), DEAD_MS);
  try {
    const { body } = await request("stream", { signal: own.signal });
    if (!body) return;
    for await (const lines of linesOf(body)) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => own.abort(), DEAD_MS);
      wait = SHORTEST_WAIT_MS;
      /** @param {string} start */
      const has = (start) => lines.some((line) => line.startsWith(start));
      // A tunnel may let go of a heap and then hold back again. A ping by itself was not held.
      if (!polling || (has(PING) && lines.length === 1)) pollAfter(PING_DUE_MS);
      // From its greeting on a stream misses nothing, so that is the time to catch up.
      if (has(GREETING)) await refreshAll();
      else if (has(NUDGE)) refreshAll();
      else if (has("id:")) refresh();
      if (!own.signal.aborted) markReached();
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
  pollAfter(GREETING_DUE_MS);
  hurry();
}

export async function stayLive() {
  onRefresh((_, before) => before || flush());
  onRefresh(offerHomeScreen);
  onRefresh(keepAwake);
  addEventListener("online", reconnect);
  addEventListener("offline", () => connection.abort());
  document.addEventListener("visibilitychange", reconnect);
  pollAfter(GREETING_DUE_MS);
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
    if (!polling) pollAfter(0); // which finds out whether the server is out of reach
    await Promise.race([pause(wait), hurried()]);
    wait = Math.min(wait * 2, LONGEST_WAIT_MS);
  }
  keepAwake();
}
