// Private notes and verdicts stay above every tab until they are read.

import { h } from "../core/dom.js";
import { LocalStore } from "../core/local-store.js";
import { draw } from "../core/state.js";
import { told } from "./log.js";
import { button } from "./widgets.js";

/** @import { Page } from "../core/types.js" */

/** @type {LocalStore<number>} */
const read = new LocalStore("read");

/** @param {Page} page */
export function unreadBanner({ log }) {
  const latestRead = read.get("entry") ?? 0;
  const first = log.entries.find((item) => item.is_addressed && item.entry > latestRead);
  if (!first) return null;
  const dismiss = () => {
    read.put("entry", first.entry);
    draw();
  };
  return h("aside.banner", { "aria-label": "For you" }, told(first), button("Got it", dismiss));
}
