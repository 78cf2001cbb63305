// The party's stashes, from which any seat can pay, share and take.

import { nameLink } from "../codex/links.js";
import { h } from "../core/dom.js";
import { belongings } from "./belongings.js";
import { panel } from "./widgets.js";

/** @import { Table } from "../core/types.js" */

/** @param {Table} table */
export function stashes(table) {
  const rows = table.stashes.map((stash) =>
    h(
      "li",
      { key: stash.id },
      h("h3.who", nameLink(stash)),
      belongings(table, stash) || h("p.hint", "It is empty."),
    ),
  );
  return rows.length > 0 && panel("stashes", "The party's stashes", h("ul.sheets", rows));
}
