// Which tab is open, and at what. That is kept in the address's query, so that Back and a reload
// work, and the token stays alone after the #.

import { h } from "./dom.js";
import { draw, drawNow } from "./state.js";

/** @import { Attributes } from "./dom.js" */
/** @import { Drawn } from "./types.js" */
/** @typedef {Record<string, string>} Params */

addEventListener("popstate", draw);

export function place() {
  const { tab = "", ...params } = Object.fromEntries(new URLSearchParams(location.search));
  return { tab, params };
}

/**
 * @param {string} tab
 * @param {Params} params
 */
const addressOf = (tab, params) => `?${new URLSearchParams({ tab, ...params })}${location.hash}`;

/**
 * @param {string} tab
 * @param {Params} [params] Never a secret: a reload sends them to the server in the address.
 * @param {{replace?: boolean}} [how] With `replace`, Back does not stop here, and nothing scrolls.
 */
export function go(tab, params = {}, { replace = false } = {}) {
  const address = addressOf(tab, params);
  const stays = replace || address === location.search + location.hash;
  history[stays ? "replaceState" : "pushState"](null, "", address);
  draw();
  if (replace) return;
  drawNow();
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
}

/**
 * Draw a link to a tab, which also opens in a new window as any link does.
 * @param {Drawn} text
 * @param {string} tab
 * @param {Params} [params]
 * @param {Attributes} [attributes]
 */
export function linkTo(text, tab, params = {}, attributes = {}) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(tab, params);
  };
  return h("a", { href: addressOf(tab, params), onclick, ...attributes }, text);
}
