// The table on the shared screen: cards lie face down, and turn up together.

import { h } from "../core/dom.js";
import { points } from "../core/notation.js";
import { receiptLine } from "../history/receipts.js";
import { atTheTable, badges } from "../parts/actor-list.js";
import { clocks, holdings } from "../parts/holdings.js";
import { pools } from "../parts/pools.js";
import { panel } from "../parts/widgets.js";

/** @import { Actor, Page, PlayStatus, Table } from "../core/types.js" */

const MOST_NAMED = 4;

/** @param {PlayStatus} play */
function face(play) {
  return h(
    "div.play",
    h("b.name", play.card),
    h("span.points", play.refreshes ?? points(play.bids)),
    h("span.particulars", play.particulars),
    h("span.due", `Phase ${play.phase}`),
  );
}

/**
 * Draw an Actor's one card, which stays in the document so that it can be seen to turn.
 * @param {Actor} actor
 */
function card({ badge: { style, text: word }, plays = [] }) {
  const faceUp = plays.filter((play) => play.revealed);
  return h(
    "div.card",
    { class: style },
    h(
      "div.back",
      { "aria-hidden": faceUp.length > 0 },
      h("span", style === "revealed" ? "" : word),
    ),
    h("div.front", { class: faceUp.length > 1 ? "pair" : null }, faceUp.map(face)),
  );
}

/**
 * @param {Table} table
 * @param {Actor} actor
 */
function place(table, actor) {
  const active = actor.active.map((each) => each.description).join(" · ");
  return h(
    "li",
    { key: actor.id },
    h("h3", h("bdi", actor.name), " ", h("small", actor.player ?? "GM")),
    table.hand ? card(actor) : h("p.standing", badges(actor)),
    pools(actor),
    active && h("p.hint", active),
    holdings(actor),
  );
}

/** @param {Page} page */
function heading({ table: { hand }, waiting }) {
  const turn =
    waiting.on_turn.length > 0 && `${waiting.on_turn.slice(0, MOST_NAMED).join(", ")} to act`;
  const now = hand?.revealed ? "cards up" : turn || (hand?.kind === "hand" && "all are ready");
  return [waiting.heading, " ", now && h("small", now)];
}

/** @param {Page} page */
export function sharedTable(page) {
  const { table } = page;
  return panel(
    "felt",
    heading(page),
    clocks(table),
    h(
      "ul.places.fitted",
      atTheTable(table).map((actor) => place(table, actor)),
    ),
    table.hand?.rulings.map((text) => h("p.notice", `Ruling: ${text}`)),
    receiptLine(page),
  );
}
