// Telling a player what their last line recorded. The GM reads that beside Undo.

import { h } from "../core/dom.js";
import { change } from "../core/state.js";

/** @import { Page } from "../core/types.js" */

const SHOWN_MS = 5_000;
const latest = { text: "", timer: 0 };

/** @param {string} text */
export function tell(text) {
  clearTimeout(latest.timer);
  change(latest, { text, timer: setTimeout(() => change(latest, { text: "" }), SHOWN_MS) });
}

/**
 * @param {Page} page
 * @param {Page | null} before
 */
export function noteRecorded({ table, log }, before) {
  if (!before || table.viewer === "gm") return;
  const own = log.entries
    .filter(({ entry, author }) => entry > before.table.entry && author === table.viewer)
    .pop();
  const [first] = own?.aloud ?? own?.lines ?? [];
  if (first) tell(`Recorded: ${first.text}`);
}

/** Draw it over the heading. A screen reader is told of each entry as it is. */
export const recordedNotice = () =>
  latest.text && h("p.just-recorded", { "aria-hidden": true }, latest.text);
