// A part of a page that few readers want.

import { h } from "../core/dom.js";
import { change, draft } from "../core/state.js";

/** @import { Drawn } from "../core/types.js" */

/**
 * Draw a fold, whose contents are drawn, and so fetched, only once it is open.
 * @param {string} title
 * @param {boolean} isNeeded If so, it is not folded at all.
 * @param {() => Drawn} contents
 */
export function fold(title, isNeeded, contents) {
  if (isNeeded) return contents();
  const held = draft(`fold ${title}`, { open: false });
  /** @param {Event} event */
  const ontoggle = ({ target }) =>
    change(held, { open: /** @type {HTMLDetailsElement} */ (target).open });
  const attributes = { key: title, open: held.open ? "" : null, ontoggle };
  return h("details.tucked", attributes, h("summary", title), held.open && contents());
}
