// Telling a screen reader of new entries, and of the seat's turn.

import { announce, clearAnnouncements } from "./dom.js";

/** @import { Page } from "./types.js" */

const MOST_TOLD = 5;

/**
 * Return the seat's own Actors who are waited for.
 * @param {Page} page
 */
export const ownOnTurn = ({ table, waiting }) =>
  table.actors
    .filter(
      ({ name, player }) => (player ?? "gm") === table.viewer && waiting.on_turn.includes(name),
    )
    .map(({ name }) => name);

/**
 * Return those whose turn has just come.
 * @param {Page} page
 * @param {Page} before
 */
export function newlyOnTurn(page, before) {
  const already = before.table.turn === page.table.turn ? before.waiting.on_turn : [];
  return ownOnTurn(page).filter((name) => !already.includes(name));
}

/**
 * @param {Page} page
 * @param {Page | null} before
 */
export function announceNews(page, before) {
  if (!before) return;
  const news = page.log.entries.filter(({ entry }) => entry > before.table.entry);
  if (news.some((entry) => entry.is_undo)) clearAnnouncements();
  for (const { aloud, lines } of news.slice(-MOST_TOLD)) {
    announce((aloud ?? lines).map(({ text }) => text).join(" "));
  }
  const own = newlyOnTurn(page, before);
  if (own.length) announce(`Your turn: ${own.join(", ")}.`);
}
