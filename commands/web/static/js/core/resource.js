// What a tab needs beyond the page's own answer. A drawing reads what is cached and says what it
// wants. That is fetched afterwards, and again after each entry for as long as it is wanted.

import { ask, pathOf, pause, Refusal } from "./api.js";
import { h } from "./dom.js";
import { afterDraw, change, draw, state } from "./state.js";

/** @import { Query } from "./api.js" */
/** @import { Drawn, Preview } from "./types.js" */

/**
 * @template T
 * @typedef {object} Resource
 * @property {T | null} data Always of this very request. It may be an entry old.
 * @property {string | null} error
 */

/** @typedef {Resource<unknown> & {asOf: string | null, loading: boolean, wanted: boolean}} Cached */

const NOTHING_YET = { data: null, error: null };
const RETRY_MS = 3_000;
const UNREACHABLE = "The server is not answering. Trying again…";
/** @type {Map<string, Cached>} */
const cache = new Map();

/**
 * Return what has come of a request so far. It must be one that is safe to repeat.
 * @template T
 * @param {string} route
 * @param {Query} [query]
 * @param {{body?: object, entries?: boolean, debounceMs?: number}} [options] A body is POSTed.
 *   With `entries: false`, only a nudge or a new connection fetches it again.
 * @returns {Resource<T>}
 */
export function resource(route, query = {}, { body, entries = true, debounceMs = 0 } = {}) {
  const path = pathOf(route, query);
  const key = JSON.stringify([path, body]);
  const now = `${state.nudges} ${entries && state.page?.table.entry}`;
  afterDraw(async () => {
    const cached = cache.get(key) ?? { ...NOTHING_YET, asOf: null, loading: false, wanted: true };
    cache.set(key, cached);
    cached.wanted = true;
    if (cached.loading || cached.asOf === now) return;
    Object.assign(cached, { loading: true, asOf: now });
    if (debounceMs) await pause(debounceMs);
    if (cache.get(key) === cached) await load(cached, path, body);
  });
  const { data, error } = cache.get(key) ?? NOTHING_YET;
  return /** @type {Resource<T>} */ ({ data, error });
}

/**
 * @param {Cached} cached
 * @param {string} path
 * @param {object} [body]
 */
async function load(cached, path, body) {
  try {
    Object.assign(cached, { data: await ask(path, { body }), error: null });
  } catch (error) {
    if (error instanceof Refusal) {
      Object.assign(cached, { data: null, error: error.plain });
    } else {
      Object.assign(cached, { error: UNREACHABLE, asOf: null });
      draw();
      await pause(RETRY_MS);
    }
  }
  cached.loading = false;
  draw();
}

/** Fetch all that is wanted again, after a change that is no entry. */
export const fetchAgain = () => change(state, { nudges: state.nudges + 1 });

/** Drop what the last drawing did not want, so that coming back never shows an old answer. */
export function forgetUnwanted() {
  for (const [key, cached] of cache) {
    if (!cached.wanted) cache.delete(key);
    cached.wanted = false;
  }
}

/**
 * Return the resource as `show` draws it, or else why it is not there.
 * @template T
 * @param {Resource<T>} from
 * @param {(data: T) => Drawn} show
 * @returns {Drawn}
 */
export function loaded({ data, error }, show) {
  const problem = error && h("p.bad", { role: "status" }, error);
  if (data === null) return problem || h("p.hint", { role: "status" }, "Loading…");
  return [problem, show(data)];
}

/**
 * Return what the rules would say to a line.
 * @param {string} line
 * @returns {Resource<Preview>}
 */
export const preview = (line) => resource("preview", {}, { body: { line } });
