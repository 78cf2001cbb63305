// Sending lines. Each is kept on the device, with its key and its turn, until the server answers.
// The key stops a resent line from counting twice; the turn stops it landing in a later Round.

import { newKey, pause, post, Refusal } from "./api.js";
import { safely } from "./boundary.js";
import { LocalStore } from "./local-store.js";
import { refresh } from "./refresh.js";
import { change, draw, isOffline, state } from "./state.js";

/** @import { Unsent } from "./state.js" */
/** @import { Report } from "./types.js" */
/**
 * @typedef {object} Sending
 * @property {boolean} [anyTurn] The line means the same in a later Round, as a dispute does.
 * @property {string} [turn] The one for which the line was worked out, if not the page's.
 * @property {(refusal: Refusal) => void} [refused] Takes the place of the notice above the page.
 */

const RETRY_MS = 1_500;
const SLOW_MS = 1_500; // after this, the page says that a line is still waiting
const DOUBLE_TAP_MS = 450;
const STOPPED_KEPT_MS = 7 * 24 * 60 * 60 * 1_000;

/** @type {LocalStore<Unsent>} */
const kept = new LocalStore("outbox");
/** @type {LocalStore<{key: string, when: number}>} Given up or refused. Other tabs may hold copies. */
const stopped = new LocalStore("stopped");
/** @type {Map<string, Sending & {answered: (report: Report | null) => void}>} */
const senders = new Map();
let flushing = false;

export const isBusy = () => state.busy || state.outbox.length > 0;

/**
 * @param {string | string[]} line Only the GM may send several.
 * @param {Sending} [how]
 * @returns {Promise<Report | null>} Null if the line was refused or given up.
 */
export function send(line, how = {}) {
  const turn = how.anyTurn ? undefined : (how.turn ?? state.page?.table.turn);
  const lines = [line].flat();
  /** @type {Unsent} */
  const item = { key: newKey(), line: lines.join("\n"), turn, made: Date.now() };
  if (lines.length > 1) item.lines = lines;
  kept.put(item.key, item);
  item.delayed = isOffline();
  setTimeout(() => change(item, { delayed: true }), SLOW_MS);
  change(state, { outbox: [...state.outbox, item], notice: null });
  return new Promise((answered) => {
    senders.set(item.key, { ...how, answered });
    flush();
  });
}

/**
 * Send a button's line, and ignore a double tap, whose second half may come after the answer.
 * @param {string | string[]} line
 * @param {(report: Report) => void} [recorded]
 * @param {Sending} [how]
 */
export async function sendOnce(line, recorded, how) {
  if (isBusy()) return;
  state.busy = true;
  const calm = pause(DOUBLE_TAP_MS);
  const report = await send(line, how);
  if (report) safely(() => recorded?.(report));
  draw();
  await Promise.all([calm, refresh()]);
  change(state, { busy: false });
}

/**
 * Stop sending a line, from this tab and any other.
 * @param {Unsent} item
 */
export function giveUp({ key }) {
  stopped.put(key, { key, when: Date.now() });
  finish(key, null);
}

/**
 * @param {string} key
 * @param {Report | null} report
 */
function finish(key, report) {
  kept.remove(key);
  change(state, { outbox: state.outbox.filter((item) => item.key !== key) });
  senders.get(key)?.answered(report);
  senders.delete(key);
}

function dropStopped() {
  for (const { key } of state.outbox) if (stopped.get(key)) finish(key, null);
}

function restore() {
  for (const { key, when } of stopped.values()) {
    if (Date.now() - when > STOPPED_KEPT_MS) stopped.remove(key);
  }
  const others = kept
    .values()
    .filter(({ key }) => !state.outbox.some((item) => item.key === key))
    .map((item) => ({ ...item, delayed: true }));
  change(state, { outbox: [...others, ...state.outbox].sort((a, b) => a.made - b.made) });
  dropStopped();
}

/** @param {Unsent} item */
async function deliver(item) {
  const { key, line, lines, turn, agreed = "" } = item;
  const [route, body] = lines ? ["batch", { lines, turn }] : ["lines", { line, turn, agreed }];
  const waited = item.delayed;
  try {
    const report = await post(route, body, { "Idempotency-Key": key });
    await refresh();
    finish(key, report);
  } catch (error) {
    if (error instanceof Refusal && error.kind === "unconfirmed") {
      // It stays in the outbox, and so is sent again.
      if (confirm(`${error.message}\n\nGo on?`)) item.agreed = error.message;
      else giveUp(item);
    } else if (error instanceof Refusal) {
      const { refused } = senders.get(key) ?? {};
      if (refused) safely(() => refused(error));
      // The line is named only if it waited, so that its sender knows which one is meant.
      else
        state.notice = { text: error.plain, why: error.message, line: waited ? line : undefined };
      giveUp(item);
      refresh();
    } else {
      change(item, { delayed: true });
      await pause(RETRY_MS);
    }
  }
}

export async function flush() {
  if (flushing || !state.page) return;
  flushing = true;
  safely(restore);
  while (state.outbox.length && !state.revoked) {
    await deliver(state.outbox[0]);
    dropStopped();
  }
  flushing = false;
}

addEventListener("storage", dropStopped);
