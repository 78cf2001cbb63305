// Staying level with the table. The stream says when to look again; EventSource is not used,
// because it cannot send the token in a header.

import { pause, request } from "./api.js";
import { flush } from "./outbox.js";
import { refresh } from "./refresh.js";
import { change, state } from "./state.js";

const SILENCE_MS = 25_000; // the server pings every 10 s
const LONGEST_WAIT_MS = 4_000;
let connection = new AbortController();
let hurry = () => {};
const hurried = () => new Promise((resolve) => (hurry = resolve));

async function follow() {
  const own = (connection = new AbortController());
  let watchdog = setTimeout(() => own.abort(), SILENCE_MS);
  try {
    const response = await request("stream", { signal: own.signal });
    await refresh(); // after the stream has opened, so that no entry falls between the two
    change(state, { online: true });
    flush();
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk; !(chunk = await reader.read()).done;) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => own.abort(), SILENCE_MS);
      const onlyPings = /^(:.*\n+)+$/.test(chunk.value);
      if (!onlyPings) refresh().catch(() => own.abort());
    }
  } finally {
    clearTimeout(watchdog);
    own.abort();
  }
}

/** A phone that has slept may hold a connection that is dead, and not know it. */
function reconnect() {
  connection.abort("woken");
  hurry();
}

export async function stayLive() {
  addEventListener("online", reconnect);
  addEventListener("offline", () => connection.abort());
  document.addEventListener("visibilitychange", reconnect);
  for (let wait = 0; !state.shutOut;) {
    // A browser allows six connections to a server, so a tab that is out of sight holds none.
    while (document.hidden) await hurried();
    await follow().catch(() => {}); // whatever ended it, the cure is to connect again
    if (connection.signal.reason === "woken") continue;
    wait = state.online ? 250 : Math.min(wait * 2, LONGEST_WAIT_MS);
    change(state, { online: false });
    await Promise.race([pause(wait), hurried()]);
  }
}
