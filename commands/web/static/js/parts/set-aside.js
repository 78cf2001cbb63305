// The open contests that are waiting for the table's attention.

import { h } from "../core/dom.js";
import { panel, sender } from "./widgets.js";

/** @import { Table } from "../core/types.js" */

/**
 * Draw those contests: all of them for the GM, who can cut to each, and a player's own.
 * @param {Table} table
 */
export function setAside({ set_aside: contests, viewer, actors }) {
  const isGm = viewer === "gm";
  const own = actors.filter(({ player }) => player === viewer).map(({ name }) => name);
  const rows = contests
    .filter(({ seats }) => isGm || seats.some((name) => own.includes(name)))
    .map(({ title, address, seats }) =>
      h(
        "li",
        { key: address },
        h("p", h("b", title), ": ", h("bdi", seats.join(", "))),
        isGm
          ? sender(`Cut to ${title}`, `cut ${address}`)
          : h("p.hint", "It waits until the GM comes back to it."),
      ),
    );
  return rows.length > 0 && panel("set-aside", "Set aside", h("ul.matters", rows));
}
