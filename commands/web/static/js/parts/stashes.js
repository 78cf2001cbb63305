// The party's stashes, and the buttons that move money and items from any sheet.

import { h } from "../core/dom.js";
import { opener } from "../forms/open-form.js";
import { holdings } from "./holdings.js";
import { panel } from "./widgets.js";

/** @import { Table } from "../core/types.js" */

/**
 * Return a button for each form that can take something from this Actor or stash.
 * @param {{name: string, counters?: unknown[], items?: unknown[]}} holder
 */
export function spendingButtons({ name, counters = [], items = [] }) {
  /** @type {(text: string, form: string) => HTMLElement} */
  const open = (text, form) =>
    opener(text, form, { who: name }, { "aria-label": `${text}: ${name}` });
  return [
    counters.length > 0 && [open("Pay", "pay"), open("Share out", "share")],
    items.length > 0 && [open("Give", "give"), open("Use up", "lose")],
  ];
}

/** @param {Table} table */
export function stashes(table) {
  const rows = table.stashes.map((stash) =>
    h(
      "li",
      { key: stash.id },
      h("h3.who", h("bdi", stash.name)),
      holdings(stash, { withItems: true }) || h("p.hint", "It is empty."),
      h("div.row.edits", spendingButtons(stash)),
    ),
  );
  return rows.length > 0 && panel("stashes", "The party's stashes", h("ul.sheets", rows));
}
