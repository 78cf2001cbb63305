// One card being made ready: its bid, Targets and item. The bounds come from the server's offer.

import { h } from "../core/dom.js";
import { clause, points, quote, signed, words } from "../core/notation.js";
import { preview } from "../core/resource.js";
import { change } from "../core/state.js";
import { oneOf, picker, stepper, toggle } from "./widgets.js";

/** @import { Scene } from "./controls.js" */

/**
 * @typedef {object} Offer A card that may be played, from projections/games/no_dice/choices.py.
 * @property {string} card
 * @property {string | null} relevant Null for a pause, which bids nothing.
 * @property {string | null} secondary
 * @property {Record<string, number>} most Of each Stat.
 * @property {Record<string, number>} items Each one's bonus.
 * @property {boolean} needs_item
 * @property {boolean} several_targets
 * @property {boolean} wants_target
 * @property {boolean} maintainable
 * @property {string[]} partners The cards that may be played with it.
 * @property {string[]} refreshes The Stats that a pause may get back.
 */

/**
 * @typedef {object} CardChoices What No-Dice adds to a role's choices.
 * @property {Offer[]} cards_on_turn
 * @property {string[]} targets
 * @property {Offer[]} activate_cards
 * @property {string[]} activate_items
 * @property {{name: string, kind: string}[]} drop
 */
/** @typedef {Scene & {choices: CardChoices}} CardScene */

/**
 * @typedef {object} Bid
 * @property {string} card
 * @property {Record<string, number>} bids
 * @property {string[]} item At most one.
 * @property {string[]} targets
 * @property {string[]} helping At most one.
 * @property {boolean} maintain
 * @property {string | undefined} refreshes
 */

/**
 * @param {Offer} offer
 * @returns {Bid}
 */
export function newBid(offer) {
  const { card, relevant, secondary, refreshes } = offer;
  const bids = { ...(relevant && { [relevant]: 1 }) };
  if (secondary) bids[secondary] ??= 0;
  const item = offer.needs_item ? Object.keys(offer.items).slice(0, 1) : [];
  return { card, bids, item, targets: [], helping: [], maintain: false, refreshes: refreshes[0] };
}

/** @param {Bid[]} bids */
export function totalOf(bids) {
  /** @type {Record<string, number>} */
  const total = {};
  for (const [stat, count] of bids.flatMap((bid) => Object.entries(bid.bids))) {
    total[stat] = (total[stat] ?? 0) + count;
  }
  return total;
}

/**
 * A bid that was made ready comes down to what the server now offers, as after damage.
 * @param {Bid} bid
 * @param {Offer} offer
 */
export function lower(bid, offer) {
  for (const stat of Object.keys(bid.bids)) {
    bid.bids[stat] = Math.min(bid.bids[stat], offer.most[stat] ?? 0);
  }
  return bid;
}

/** @param {Bid} bid */
export function bidWords(bid) {
  return words(
    quote(bid.card),
    bid.refreshes ?? points(bid.bids),
    clause("at", bid.targets),
    clause("with", bid.item),
    clause("helping", bid.helping),
    bid.maintain && "maintain",
  );
}

/**
 * @param {Bid} bid
 * @param {Scene["who"]} who
 */
function phaseOf(bid, who) {
  const { data } = preview(words("play", quote(who.name), bidWords(bid)));
  const play = data?.plays.find(({ actor }) => actor === who.lead.name);
  return h("output.phase", h("span.caption", "Phase"), " ", h("b", play?.phase ?? "…"));
}

/**
 * What was chosen stays on show even if it is no longer offered, so that it can be unchosen.
 * @param {string[]} names
 * @param {string[]} chosen
 */
const offered = (names, chosen) => [...new Set([...names, ...chosen])];

/**
 * @param {Offer} offer
 * @param {CardScene} scene
 */
function targetNames(offer, { table, choices, who }) {
  /** @param {string} name */
  const own = (name) => who.members.includes(name);
  const groups = table.groups
    .filter(({ members, size }) => size > 1 && members.some((m) => choices.targets.includes(m)))
    .map(({ name }) => name);
  const others = choices.targets.filter((name) => !own(name));
  const selves = choices.targets.filter(own);
  return { others, all: [...(offer.several_targets ? groups : []), ...others, ...selves] };
}

/**
 * `elsewhere` is what the other card of the play has bid; `activating` leaves out a play's parts.
 * @param {Bid} bid
 * @param {Offer} offer
 * @param {CardScene} scene
 * @param {{elsewhere?: Record<string, number>, activating?: boolean}} [how]
 */
export function bidEditor(bid, offer, scene, { elsewhere = {}, activating = false } = {}) {
  const { who } = scene;
  const steppers = Object.entries(bid.bids).map(([stat, count], place) => {
    const free = (who.lead.pools?.[stat]?.available ?? 0) - (elsewhere[stat] ?? 0);
    /** @param {number} value */
    const set = (value) => change(bid.bids, { [stat]: value });
    return stepper(stat, count, place ? 0 : 1, Math.min(offer.most[stat], free), set);
  });
  const { others, all } = targetNames(offer, scene);
  const stats = Object.fromEntries(offer.refreshes.map((stat) => [stat, stat]));
  /** @param {string} item */
  const bonus = (item) => (offer.items[item] ? signed(offer.items[item]) : null);
  const parts = offer.relevant && [
    picker("Target", bid, "targets", offered(all, bid.targets), { several: offer.several_targets }),
    offer.wants_target &&
      !activating &&
      !bid.targets.length &&
      h("p.notice", "It has no Target yet, so it would affect nobody."),
    picker("Item", bid, "item", offered(Object.keys(offer.items), bid.item), { hint: bonus }),
    !activating && [
      offer.maintainable && h("div.row", toggle("Maintain it", bid, "maintain")),
      picker("Helping", bid, "helping", offered(others, bid.helping), { tucked: true }),
    ],
  ];
  return h(
    "div.bid",
    { key: bid.card, role: "group", "aria-label": `Bid on ${bid.card}` },
    h("div.dials", steppers, !activating && phaseOf(bid, who)),
    parts || oneOf("Get back the spent points of", bid, "refreshes", stats),
  );
}
