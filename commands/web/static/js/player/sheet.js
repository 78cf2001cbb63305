// A player's Sheet tab.

import { section } from "../core/boundary.js";
import { h } from "../core/dom.js";
import { openedForm, opener } from "../forms/open-form.js";
import { legend } from "../parts/pools.js";
import { sheet } from "../parts/sheet.js";
import { spendingButtons, stashes } from "../parts/stashes.js";
import { panel } from "../parts/widgets.js";

/** @import { Actor, Tab } from "../core/types.js" */

/** @param {Actor} actor */
const takesInOrder = (actor) => Object.keys(actor.damage_orders).length > 0;

/** @param {Actor} actor */
const ownSheet = (actor) =>
  sheet(
    actor,
    h(
      "div.row.edits",
      spendingButtons(actor),
      opener("Describe", "describe", { name: actor.name }),
      takesInOrder(actor) && opener("Change the order of damage", "soak", { who: actor.name }),
    ),
  );

/** @type {Tab} */
export const sheetTab = {
  name: "sheet",
  label: "Sheet",
  draw({ table }) {
    const own = table.actors.filter(({ player }) => player === table.viewer);
    const none = h("p.hint", "You have no Actor yet. Ask the GM for one.");
    return [
      section("The form", openedForm),
      panel(
        "sheet",
        "Sheet",
        own.length ? h("ul.sheets", own.map(ownSheet)) : none,
        own.some(takesInOrder) && legend(),
      ),
      section("The stashes", () => stashes(table)),
    ];
  },
};
