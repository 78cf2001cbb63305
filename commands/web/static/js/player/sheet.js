// A player's Sheet tab: what they carry first, as that is what they come here to change.

import { nameLink } from "../codex/links.js";
import { notesOn } from "../codex/notes.js";
import { section } from "../core/boundary.js";
import { h } from "../core/dom.js";
import { formMenu, openedForm, opener } from "../forms/open-form.js";
import { ownRequests } from "../forms/requests.js";
import { badges, ownActors } from "../parts/actor-list.js";
import { belongings } from "../parts/belongings.js";
import { legend } from "../parts/pools.js";
import { sheetBody } from "../parts/sheet.js";
import { stashes } from "../parts/stashes.js";
import { panel } from "../parts/widgets.js";

/** @import { Actor, Tab, Table } from "../core/types.js" */

/** @param {Actor} actor */
const takesInOrder = (actor) => Object.keys(actor.damage_orders).length > 0;

/**
 * @param {Table} table
 * @param {Actor} actor
 */
function ownSheet(table, actor) {
  const { name } = actor;
  return h(
    "section.sheet.panel",
    { key: actor.id, "aria-label": `${name}'s sheet`, tabindex: -1 },
    h("h2.who", nameLink(actor), badges(actor)),
    belongings(table, actor),
    sheetBody({ ...actor, counters: [], items: [] }),
    takesInOrder(actor) && legend(),
    notesOn(actor),
    h(
      "div.row.edits",
      opener("Describe", "describe", { name }),
      opener("Write a note", "note", { about: name }),
      takesInOrder(actor) && opener("Change the order of damage", "soak", { who: name }),
    ),
  );
}

/** @type {Tab} */
export const sheetTab = {
  name: "sheet",
  label: "Sheet",
  draw({ table, waiting }) {
    const livingFirst = ownActors(table).sort((a, b) => Number(a.dead) - Number(b.dead));
    const none = h("p.hint", "You have no Actor. Ask the GM for one.");
    return [
      section("The form", openedForm),
      livingFirst.length
        ? livingFirst.map((actor) => ownSheet(table, actor))
        : panel("sheet", "Sheet", none),
      section("The stashes", () => stashes(table)),
      section("The requests", () => ownRequests(waiting.requests)),
      section("The forms", () => formMenu("Anything else", { flat: true })),
    ];
  },
};
