// All that a page shows, and when it is drawn. Change it, then call draw().
// Drawing only reads. What must follow from a drawing, such as a fetch, goes to afterDraw().

import { safely } from "./boundary.js";
import { stored } from "./storage.js";

/** @import { Page } from "./types.js" */

/**
 * @typedef {object} Unsent A line that the server has yet to answer.
 * @property {string} key
 * @property {string} line
 * @property {string[]} [lines] If there are several, which are recorded all or none.
 * @property {string | undefined} turn
 * @property {number} made
 * @property {boolean} [delayed]
 * @property {string} [agreed] The server's question about an undo, once the answer is yes.
 */

export const state = {
  /** @type {Page | null} The latest answer. Its log holds all that has been fetched. */
  page: null,
  /** @type {"connecting" | "open" | "lost"} It is "open" too while polls stand in for it. */
  stream: "connecting",
  /** The last refresh failed. */
  behind: false,
  /** It counts the times that something other than an entry may have changed. */
  nudges: 0,
  /** The link opens no seat. */
  revoked: false,
  /** @type {Unsent[]} */
  outbox: [],
  /** A button has just sent a line. */
  busy: false,
  /** @type {{text: string, why?: string, line?: string} | null} Why the last line was refused. */
  notice: null,
  /** @type {string | null} The role picked by hand. Without one, the controls follow the turn. */
  who: null,
};

const LINK_ENDING = 8; // characters, which tell apart the seats that one tab has opened
/** @type {Map<string, object>} */
const drafts = new Map();
/** @type {WeakMap<object, {name: string, fields: string[]}>} What of a draft outlasts a reload. */
const keptParts = new WeakMap();
let painter = () => {};
/** @type {number | null} The animation frame in which the page will next be drawn. */
let frame = null;
/** @type {(() => unknown)[]} */
const effects = [];

export const isOffline = () => state.stream === "lost" || state.behind;

/** @param {() => void} paint It must not throw. */
export function drawWith(paint) {
  painter = paint;
}

/** Have the page drawn in the next frame, once, however many changes come before it. */
export function draw() {
  frame ??= requestAnimationFrame(drawNow);
}

/** Bring the document up to date at once, for whatever must focus, scroll or measure it. */
export function drawNow() {
  if (frame === null) return;
  cancelAnimationFrame(frame);
  frame = null;
  painter();
  for (const effect of effects.splice(0)) safely(effect);
}

/** @param {string} id Of a control that the latest change may have brought into the page. */
export function drawAndFocus(id) {
  drawNow();
  document.getElementById(id)?.focus();
}

/**
 * Have something done once the drawing that is under way is in the document.
 * @param {() => unknown} effect
 */
export function afterDraw(effect) {
  effects.push(effect);
}

/**
 * @template {object} T
 * @param {T} target
 * @param {Partial<T>} changes
 */
export function change(target, changes) {
  Object.assign(target, changes);
  const kept = keptParts.get(target);
  if (kept && drafts.get(kept.name) === target) keep(kept.name, target, kept.fields);
  draw();
}

/**
 * @param {string} name
 * @param {object} held
 * @param {string[]} fields
 */
function keep(name, held, fields) {
  const entries = Object.entries(held).filter(([field]) => fields.includes(field));
  stored((all) => all.setItem(keyOf(name), JSON.stringify(entries)), "sessionStorage");
}

/** Before a reload that nobody asked for, keep even the texts that one would usually clear. */
export function keepAllDrafts() {
  for (const [name, held] of drafts) {
    const texts = Object.entries(held)
      .filter(([, value]) => [value].flat().every((each) => typeof each === "string"))
      .map(([field]) => field);
    keep(name, held, keptParts.get(held)?.fields ?? texts);
  }
}

/** @param {string} name Of one of this link's drafts, in the tab's storage. */
const keyOf = (name) => `draft ${location.hash.slice(-LINK_ENDING)} ${name}`;

/** @param {string} name */
const forget = (name) => stored((all) => all.removeItem(keyOf(name)), "sessionStorage");

/**
 * Return a form's contents. They outlast any update of the table, until they are discarded.
 * @template {object} T
 * @param {string} name
 * @param {T} blank
 * @param {(keyof T & string)[]} [fields] Those that outlast a reload too, as `change` left them.
 */
export function draft(name, blank, fields) {
  if (!drafts.has(name)) {
    drafts.set(name, blank);
    const entries = stored((all) => JSON.parse(all.getItem(keyOf(name)) ?? "[]"), "sessionStorage");
    Object.assign(blank, Object.fromEntries(entries ?? []));
    if (fields) keptParts.set(blank, { name, fields });
    else forget(name);
  }
  return /** @type {T} */ (drafts.get(name));
}

/** @param {string} name */
export function discard(name) {
  drafts.delete(name);
  forget(name);
}
