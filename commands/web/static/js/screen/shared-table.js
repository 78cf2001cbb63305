// The table on the shared screen: cards lie face down, and turn up together.

import { h } from "../core/dom.js";
import { points } from "../core/notation.js";
import { receiptLine } from "../history/receipts.js";
import { atTheTable, faceUp, fewNames, headCount } from "../parts/actor-list.js";
import { clocks, holdings } from "../parts/holdings.js";
import { pools } from "../parts/pools.js";
import { panel } from "../parts/widgets.js";

/** @import { Actor, Page, PlayStatus } from "../core/types.js" */

const MOST_NAMED = 2; // of a stack's members
const NUMBER = /\s*\d+$/;

/**
 * Group the Actors of whom `traits` gives the same, in the order in which they first come.
 * @param {Actor[]} actors
 * @param {(actor: Actor) => unknown} traits
 */
function alike(actors, traits) {
  /** @type {Map<string, Actor[]>} */
  const groups = new Map();
  for (const actor of actors) {
    const key = JSON.stringify(traits(actor));
    groups.set(key, [...(groups.get(key) ?? []), actor]);
  }
  return [...groups.values()];
}

/** @param {Actor} actor */
const seriesOf = ({ name }) => name.replace(NUMBER, "") || name;

/**
 * Say which of a stack these are, unless they are all of it.
 * @param {Actor[]} some
 * @param {Actor[]} stack
 */
function which(some, stack) {
  if (some.length === stack.length) return null;
  const names = some.map(({ name }) => name).join(", ");
  return h("span.which", some.length > MOST_NAMED ? `${some.length} of them` : names);
}

/** @param {PlayStatus} play */
function face(play) {
  return h(
    "div.play",
    h("p", h("b.name", play.card), " ", h("bdi.points", play.refreshes ?? points(play.bids))),
    h("span.particulars", play.particulars),
    h("span.due", `Phase ${play.phase}`),
  );
}

/**
 * Draw the card of those who have played alike, or else a word on where they stand.
 * The card stays in the document, so that it can be seen to turn.
 * @param {Actor[]} some
 * @param {Actor[]} stack
 */
function standing(some, stack) {
  const [first] = some;
  const { style, text } = first.badge;
  if (style !== "played" && style !== "revealed") {
    return (
      text && h("p.standing", which(some, stack), " ", h("span.badge", { class: style }, text))
    );
  }
  const plays = faceUp(first);
  return h(
    "div.card",
    { key: first.id, class: `${style}${some.length > 1 ? " stacked" : ""}` },
    h(
      "div.back",
      { "aria-hidden": plays.length > 0 },
      !plays.length && h("p", which(some, stack), " ", text),
    ),
    h("div.front", plays.length > 0 && which(some, stack), plays.map(face)),
  );
}

/**
 * Draw all that the room may see of an Actor's sheet.
 * @param {Actor} actor
 */
function onShow(actor) {
  const active = actor.active.map((each) => each.description).join(" · ");
  return [pools(actor), active && h("p.hint", active), holdings(actor)].filter(Boolean);
}

/** @param {Actor[]} stack One Actor, or the foes of one series. */
function place(stack) {
  const [first] = stack;
  const title =
    stack.length > 1
      ? [h("bdi", seriesOf(first)), " ", h("small", headCount(stack))]
      : [h("bdi", first.name), " ", h("small", h("bdi", first.player))];
  const byPlay = alike(stack, (actor) => [
    actor.badge,
    faceUp(actor).map(({ description, phase }) => [description, phase]),
  ]);
  const bySheet = alike(stack, (actor) => [
    actor.pools,
    onShow(actor).map((part) => part instanceof Node && part.textContent),
  ]).filter(([actor]) => onShow(actor).length > 0);
  const isOnTurn = stack.some(({ badge }) => badge.style === "turn");
  return h(
    "li",
    { key: first.id, class: isOnTurn ? "turn" : null },
    h("h3", title),
    byPlay.map((some) => standing(some, stack)),
    bySheet.map((some) => h("div.on-show", which(some, stack), onShow(some[0]))),
  );
}

/** @param {Page} page */
function heading({ table: { hand }, waiting }) {
  const turn = waiting.on_turn.length > 0 && `${fewNames(waiting.on_turn)} to act`;
  const now = hand?.revealed ? "cards up" : turn || (hand?.kind === "hand" && "all are ready");
  return [waiting.heading, " ", now && h("small", now)];
}

/** @param {Page} page */
export function sharedTable(page) {
  const { table, receipt } = page;
  const seated = atTheTable(table);
  const foes = alike(
    seated.filter(({ player }) => !player),
    (actor) => [seriesOf(actor), actor.ally],
  );
  const party = seated.filter(({ player }) => player).map((actor) => [actor]);
  const isOver = !table.hand && (table.session?.number ?? 0) <= (receipt?.session ?? 0);
  return panel(
    "felt",
    heading(page),
    clocks(table),
    h(
      "div.seated.fitted",
      foes.length > 0 && h("ul.places.foes", { key: "foes" }, foes.map(place)),
      party.length > 0 && h("ul.places", { key: "party" }, party.map(place)),
    ),
    table.hand?.rulings.map((text) => h("p.notice", `Ruling: ${text}`)),
    isOver && receiptLine(page),
  );
}
