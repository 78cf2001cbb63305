// Sending lines. Each is kept on the device, with its key and its turn, until the server answers.
// The key stops a resent line from counting twice; the turn stops it landing in a later Round.

import { pause, post, Refusal, token } from "./api.js";
import { refresh } from "./refresh.js";
import { change, draw, state } from "./state.js";

const RETRY_MS = 1_500;
const SLOW_MS = 1_500; // after this, the page says that a line is still waiting
const DOUBLE_TAP_MS = 450;
const waiting = new Map(); // by key: who to tell of the answer
let flushing = false;

// A token begins with its campaign, so the outbox outlasts a new link to the same seat.
const shelf = () => `outbox ${token.slice(0, 21)} ${state.table.viewer} `;

/** Where the browser allows no storage, the outbox lasts as long as the page does. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

// crypto.randomUUID is missing from pages served over plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function restore() {
  const kept = stored((storage) =>
    Object.keys(storage)
      .filter((name) => name.startsWith(shelf()))
      .map((name) => ({ ...JSON.parse(storage.getItem(name)), delayed: true })),
  );
  const others = (kept ?? []).filter(({ key }) => !state.outbox.some((item) => item.key === key));
  change(state, { outbox: [...others, ...state.outbox].sort((a, b) => a.made - b.made) });
}

/** Resolves to the server's report, or to null if the line was refused. */
export function send(line) {
  const item = { key: newKey(), line, turn: state.table.turn, made: Date.now() };
  stored((storage) => storage.setItem(shelf() + item.key, JSON.stringify(item)));
  item.delayed = !state.online;
  setTimeout(() => change(item, { delayed: true }), SLOW_MS);
  change(state, { outbox: [...state.outbox, item], notice: null });
  const answered = new Promise((resolve) => waiting.set(item.key, resolve));
  flush();
  return answered;
}

export const isBusy = () => state.busy || state.outbox.length > 0;

/** For a button. On a fast network a double tap's second half comes after the answer. */
export async function sendOnce(line, recorded) {
  if (isBusy()) return;
  state.busy = true;
  const calm = pause(DOUBLE_TAP_MS);
  if (await send(line)) recorded?.();
  draw();
  await Promise.all([calm, refresh().catch(() => {})]);
  change(state, { busy: false });
}

async function deliver({ key, line, turn }) {
  try {
    return await post("lines", { line, turn }, { "Idempotency-Key": key });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    state.notice = { text: error.message, line };
    return null;
  }
}

/** Take a line out of the outbox: it has had its answer, or its sender has given up. */
export function finish({ key }, report = null) {
  stored((storage) => storage.removeItem(shelf() + key));
  change(state, { outbox: state.outbox.filter((item) => item.key !== key) });
  waiting.get(key)?.(report);
  waiting.delete(key);
}

export async function flush() {
  if (flushing) return;
  flushing = true;
  restore();
  while (state.outbox.length && !state.shutOut) {
    const [item] = state.outbox;
    try {
      const report = await deliver(item);
      await refresh().catch(() => {}); // the stream catches up if this fails
      finish(item, report);
    } catch {
      change(item, { delayed: true });
      await pause(RETRY_MS);
    }
  }
  flushing = false;
}
