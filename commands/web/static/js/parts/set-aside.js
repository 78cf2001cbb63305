// The open contests that are waiting for the table's attention.

import { h } from "../core/dom.js";
import { panel } from "./widgets.js";

/** @import { Table } from "../core/types.js" */

/** @type {Record<string, string>} */
const KINDS = { hand: "A Hand", sequence: "A Sequence", combat: "A combat" };

/**
 * Draw those that a player is in.
 * @param {Table} table
 */
export function setAside({ set_aside: contests, viewer, actors }) {
  const own = actors.filter(({ player }) => player === viewer).map(({ name }) => name);
  const rows = contests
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
