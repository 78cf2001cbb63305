// What the GM has prepared: foes that the players have not met, and notes that are not yet shown.

import { nameLink } from "../codex/links.js";
import { h } from "../core/dom.js";
import { quote } from "../core/notation.js";
import { loaded, resource } from "../core/resource.js";
import { change, draft } from "../core/state.js";
import { button, panel, sender } from "../parts/widgets.js";
import { stacked } from "./rows.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { Actor, Page, PreparedNote, Table } from "../core/types.js" */
/** @import { Stack } from "./rows.js" */

const AT_A_TIME = 10;

/**
 * Return whether the Actor waits to be brought on.
 * @param {Table} table
 * @param {Actor} actor
 */
export const isPrepared = (table, { name, player, known, dead }) =>
  !(player || known || dead || table.at_table.includes(name)) &&
  !table.set_aside.some(({ seats }) => seats.includes(name));

/**
 * @param {Stack} stack
 * @param {boolean} isUnderWay Then they also join the contest.
 */
function foeRow({ name, members, count }, isUnderWay) {
  const lines = ["show", ...(isUnderWay ? ["join"] : [])].map((verb) => `${verb} ${quote(name)}`);
  return h(
    "li",
    { key: name },
    h("p", h("b", nameLink(count ? { name } : members[0])), count && [" ", h("small", count)]),
    sender("Bring on", lines, { "aria-label": `Bring on ${name}` }),
  );
}

/** @param {PreparedNote} note */
function noteRow({ entry, text, about, line }) {
  return h(
    "li",
    { key: entry },
    h(
      "p.said",
      { id: `note-${entry}`, dir: "auto" },
      about && h("b", nameLink({ name: about }), ": "),
      text,
    ),
    sender("Show", line, { "aria-describedby": `note-${entry}` }),
  );
}

/** @param {number} count */
function notes(count) {
  const wanted = draft("prepared", { last: AT_A_TIME });
  /** @type {Resource<PreparedNote[]>} */
  const found = resource("prepared", { last: wanted.last });
  const earlier = () => change(wanted, { last: wanted.last + AT_A_TIME });
  return loaded(found, (latest) => [
    count > wanted.last && button("Earlier notes", earlier),
    h("ul.matters", latest.map(noteRow)),
  ]);
}

/** @param {Page} page */
export function prepared({ table, waiting }) {
  const foes = stacked(
    table,
    table.actors.filter((actor) => isPrepared(table, actor)),
  );
  const rows = foes.map((stack) => foeRow(stack, waiting.address !== null));
  return panel(
    "prepared",
    "Prepared",
    rows.length > 0 && h("ul.matters", rows),
    waiting.prepared_notes > 0 && notes(waiting.prepared_notes),
    !(rows.length || waiting.prepared_notes) &&
      h("p.hint", "Nothing waits. Add a foe under Cast, or write a note for the GM alone."),
  );
}
