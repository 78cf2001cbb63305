// Fetching the page's one answer.

import { get } from "./api.js";
import { safely } from "./boundary.js";
import { change, draw, state } from "./state.js";

/** @import { Log, Page } from "./types.js" */
/** @typedef {(page: Page, before: Page | null) => void} Watcher */

const RETRY_MS = 2_000;
/** @type {Watcher[]} */
const watchers = [];
let running = Promise.resolve();
/** @type {Promise<void> | null} */
let queued = null;
let retry = 0;

/** @param {Watcher} watcher Called after each refresh, whichever tab is open. */
export function onRefresh(watcher) {
  watchers.push(watcher);
}

/** Fetch the page's answer. All who ask meanwhile share the next fetch. A failure is retried. */
export function refresh() {
  queued ??= running.then(() => {
    queued = null;
    return load();
  });
  running = queued;
  return queued;
}

async function load() {
  clearTimeout(retry);
  const before = state.page;
  try {
    /** @type {Page} */
    let page = await get("page", { actor: state.who, after: before?.table.entry });
    const isRolledBack = !page.log.replaces && page.log.follows !== before?.log.receipt;
    if (isRolledBack) page = await get("page", { actor: state.who });
    if (before && !page.log.replaces) page.log = joined(before.log, page.log);
    change(state, { page, behind: false });
    for (const watcher of watchers) safely(() => watcher(page, before));
  } catch {
    change(state, { behind: true });
    if (!state.revoked) retry = setTimeout(refresh, RETRY_MS);
  }
}

/**
 * @param {Log} earlier
 * @param {Log} later
 */
const joined = (earlier, later) => ({
  ...later,
  first: earlier.first,
  entries: [...earlier.entries, ...later.entries],
});

/** Fetch earlier entries of the log, in turn with the refreshes, so that an undo cannot come between. */
export function loadEarlier() {
  running = running.then(async () => {
    const { page } = state;
    if (!page || page.log.first <= 1) return;
    try {
      page.log = joined(await get("page/log", { before: page.log.first }), page.log);
      draw();
    } catch {
      refresh(); // which says so, if the server is out of reach
    }
  });
}
