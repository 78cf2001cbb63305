// The open contests that are waiting for the table's attention.

import { h } from "../core/dom.js";
import { ownActors } from "./actor-list.js";
import { panel } from "./widgets.js";

/** @import { Table } from "../core/types.js" */

/** @type {Record<string, string>} */
const KINDS = { hand: "A Hand", sequence: "A Sequence", combat: "A combat" };

/**
 * Draw those that a player is in.
 * @param {Table} table
 */
export function setAside(table) {
  const own = ownActors(table).map(({ name }) => name);
  const rows = table.set_aside
    .filter(({ seats }) => seats.some((name) => own.includes(name)))
    .map(({ kind, address, seats }) =>
      h(
        "li",
        { key: address },
        h("p", h("b", KINDS[kind]), ", with ", h("bdi", seats.join(", "))),
        h("p.hint", "It waits until the GM comes back to it."),
      ),
    );
  return rows.length > 0 && panel("set-aside", "Set aside", h("ul.matters", rows));
}
