// All that a page shows. Change it, then call draw().

/** @import { Page } from "./types.js" */

/**
 * @typedef {object} Unsent A line that the server has yet to answer.
 * @property {string} key
 * @property {string} line
 * @property {string[]} [lines] If there are several, which are recorded all or none.
 * @property {string | undefined} turn
 * @property {number} made
 * @property {boolean} [delayed]
 */

export const state = {
  /** @type {Page | null} The latest answer. Its log holds all that has been fetched. */
  page: null,
  /** @type {"connecting" | "open" | "lost"} */
  stream: "connecting",
  /** The last refresh failed. */
  behind: false,
  /** It counts the times that something other than an entry may have changed. */
  nudges: 0,
  /** The link opens no seat. */
  shutOut: false,
  /** @type {Unsent[]} */
  outbox: [],
  /** A button has just sent a line. */
  busy: false,
  /** @type {{text: string, line?: string} | null} Why the last line was refused. */
  notice: null,
  /** @type {string | null} The role picked by hand. Without one, the controls follow the turn. */
  who: null,
};

/** @type {Map<string, unknown>} */
const drafts = new Map();
let painter = () => {};

export const isOffline = () => state.stream === "lost" || state.behind;

/** @param {() => void} paint It must not throw. */
export function drawWith(paint) {
  painter = paint;
}

export function draw() {
  painter();
}

/**
 * @template {object} T
 * @param {T} target
 * @param {Partial<T>} changes
 */
export function change(target, changes) {
  Object.assign(target, changes);
  draw();
}

/**
 * A form's contents. They outlast any update of the table, until they are discarded.
 * @template T
 * @param {string} name
 * @param {T} blank
 */
export function draft(name, blank) {
  if (!drafts.has(name)) drafts.set(name, blank);
  return /** @type {T} */ (drafts.get(name));
}

/** @param {string} name */
export function discard(name) {
  drafts.delete(name);
}
