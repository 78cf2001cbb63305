// Who is at the table, and where each stands in the Round.

import { nameLink } from "../codex/links.js";
import { h } from "../core/dom.js";

/** @import { Actor, Table } from "../core/types.js" */

const MOST_NAMED = 3;

/**
 * Name the first few, and count the rest.
 * @param {string[]} names
 */
export function fewNames(names) {
  const more = names.length - MOST_NAMED;
  return more > 1 ? `${names.slice(0, MOST_NAMED).join(", ")} and ${more} more` : names.join(", ");
}

/** @param {Table} table */
export const atTheTable = ({ at_table: names, actors }) =>
  names.flatMap((name) => actors.filter((actor) => actor.name === name));

/** @param {Table} table */
export const ownActors = ({ actors, viewer }) => actors.filter(({ player }) => player === viewer);

/** @param {Actor} actor */
export const faceUp = ({ plays = [] }) => plays.filter((play) => play.revealed);

/**
 * Return how many alike Actors there are and, if some are out, how many of them stand.
 * @param {Actor[]} actors
 */
export function headCount(actors) {
  const standing = actors.filter(({ out }) => !out).length;
  return standing < actors.length ? `${standing} of ${actors.length}` : `×${standing}`;
}

/** @param {Actor} actor */
export const badges = ({ concealed, badge }) => [
  concealed && h("span.badge", { key: "concealed" }, "concealed"),
  badge.text && h("span.badge", { class: badge.style }, badge.text),
];

/** @param {Table} table */
export function actorList(table) {
  const rows = atTheTable(table).map((actor) =>
    h(
      "li",
      { key: actor.id, class: faceUp(actor).length ? "wide" : null },
      h("div.who", h("b", nameLink(actor)), " ", badges(actor)),
      faceUp(actor).map((play) => h("p.play", `${play.description} · Phase ${play.phase}`)),
    ),
  );
  return rows.length > 0 && h("ul.roll", rows);
}
