// One card being made ready: its bid, Targets and item. The bounds come from the server's offer.

import { h } from "../core/dom.js";
import { clause, points, purpose, quote, signed, words } from "../core/notation.js";
import { resource } from "../core/resource.js";
import { change } from "../core/state.js";
import { biddingPool } from "./pools.js";
import {
  chip,
  fieldset,
  noLongerOffered,
  oneOf,
  picker,
  textField,
  toggle,
  toggled,
} from "./widgets.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { CardOffer, NamesFound } from "../core/types.js" */
/** @import { Scene } from "./controls.js" */

/**
 * @typedef {object} Bid
 * @property {string} card
 * @property {Record<string, number>} points By Stat, with the Relevant Stat first.
 * @property {string | null} item With null, the server says which counts. With "", none does.
 * @property {string[]} targets
 * @property {string[]} helping
 * @property {boolean} maintain
 * @property {string} purpose
 * @property {string} [refreshes] The Stat that a Pause names.
 * @property {string} sought What has been typed to find a Target.
 * @property {boolean} showsEveryone As Targets, and not only the likely.
 */

const FEW_TARGETS = 6;

/**
 * Return the least bid on a card. An attack is aimed at a sole foe.
 * @param {CardOffer} offer
 * @param {Scene} scene
 * @returns {Bid}
 */
export function newBid(offer, { choices: { foes } }) {
  const { card, relevant, secondary } = offer;
  return {
    card,
    points: { ...(relevant && { [relevant]: 1 }), ...(secondary && { [secondary]: 0 }) },
    item: offer.needs_item ? Object.keys(offer.items)[0] : null,
    targets: offer.needs_target && foes.length === 1 ? [...foes] : [],
    helping: [],
    maintain: false,
    purpose: "",
    refreshes: offer.refreshes[0],
    sought: "",
    showsEveryone: false,
  };
}

/**
 * @param {Bid | null} bid
 * @param {CardOffer[]} offers
 */
export const offerFor = (bid, offers) => offers.find(({ card }) => card === bid?.card);

/**
 * Return the bid in the notation.
 * @param {Bid} bid
 */
export function bidWords(bid) {
  return words(
    quote(bid.card),
    bid.refreshes ?? points(bid.points),
    clause("at", bid.targets),
    bid.item !== null && `with ${bid.item ? quote(bid.item) : "nothing"}`,
    clause("helping", bid.helping),
    bid.maintain && "maintain",
    purpose(bid.purpose),
  );
}

/**
 * Return the bid as a person would say it.
 * @param {Bid} bid
 * @param {CardOffer} [offer]
 */
export function bidInProse(bid, offer) {
  if (bid.refreshes) return `${bid.card} to get back ${bid.refreshes}`;
  const item = bid.item ?? offer?.default_item;
  const counts = Object.entries(bid.points).filter(([, count]) => count > 0);
  return words(
    bid.card,
    `(${counts.map(([stat, count]) => `${count} ${stat}`).join(", ")})`,
    bid.targets.length > 0 && `at ${bid.targets.join(", ")}`,
    item && `with ${item}`,
    bid.helping.length > 0 && `helping ${bid.helping}`,
    bid.maintain && "and keep it up",
    bid.purpose.trim() && `for “${bid.purpose.trim()}”`,
  );
}

/**
 * Return whom the card can be aimed at: foes first, and the Actor's own self last.
 * The `likely` are the foes or, for a card that nothing opposes, the Actor's own side.
 * @param {Bid} bid
 * @param {CardOffer} offer
 * @param {Scene} scene
 */
function targetsFor(bid, offer, { table, choices, who }) {
  /** @param {string[]} names */
  const groupsAmong = (names) =>
    table.groups
      .filter(({ size }) => offer.several_targets && size > 1)
      .filter(({ members }) => members.some((member) => names.includes(member)))
      .map(({ name }) => name);
  const foes = [...groupsAmong(choices.foes), ...choices.foes];
  const others = choices.targets.filter((name) => !who.members.includes(name));
  // The page is sent only a large cast's newest Actors. The others are found by name.
  const older = choices.more_targets > 0 ? [...foundByName(bid.sought), ...bid.targets] : [];
  const all = [...foes, ...groupsAmong(choices.targets), ...others, ...choices.targets];
  const likely = offer.opposing ? foes : choices.targets.filter((name) => !foes.includes(name));
  return { likely: [...new Set([...older, ...likely])], all: [...new Set([...older, ...all])] };
}

/** @param {string} text */
function foundByName(text) {
  if (!text.trim()) return [];
  /** @type {Resource<NamesFound>} */
  const { data } = resource("actors", { text });
  return (data?.found ?? []).filter(({ size }) => !size).map(({ name }) => name);
}

/**
 * Return the most of a Stat that is left for this card, after the play's other card.
 * @param {string} stat
 * @param {CardOffer} offer
 * @param {Scene} scene
 * @param {Bid | null} other
 */
function mostOf(stat, offer, { who }, other) {
  const [most, taken] = [offer.most[stat] ?? 0, other?.points[stat] ?? 0];
  const funds = Math.max(most, who.lead.pools?.[stat]?.available ?? 0);
  return Math.max(0, Math.min(most, funds - taken));
}

/**
 * Return what keeps the bid from being sent: what was chosen and is now impossible.
 * @param {Bid} bid
 * @param {CardOffer} offer
 * @param {Scene} scene
 * @param {Bid | null} other The play's other card, which draws on the same pools.
 */
export function obstacles(bid, offer, scene, other = null) {
  const { all } = targetsFor(bid, offer, scene);
  const gone = [...bid.targets, ...bid.helping].filter((name) => !all.includes(name));
  if (bid.item && !(bid.item in offer.items)) gone.push(bid.item);
  const overbid = Object.entries(bid.points).flatMap(([stat, count]) => {
    const most = mostOf(stat, offer, scene, other);
    return count > most ? `At most ${most} ${stat} can be bid now.` : [];
  });
  return { gone, overbid, isClear: gone.length + overbid.length === 0 };
}

/**
 * Return whether the bid is an attack on nobody, and says nothing else of what it is after.
 * @param {Bid} bid
 * @param {CardOffer} offer
 */
export const lacksTarget = (bid, offer) =>
  offer.needs_target && !(bid.targets.length || bid.helping.length || bid.purpose.trim());

/**
 * @param {Bid} bid
 * @param {CardOffer} offer
 * @param {Scene} scene
 */
function targetChooser(bid, offer, scene) {
  const { likely, all } = targetsFor(bid, offer, scene);
  const isWhole = bid.showsEveryone || all.length <= FEW_TARGETS || !likely.length;
  const shown = isWhole ? all : all.filter((n) => likely.includes(n) || bid.targets.includes(n));
  const gone = bid.targets.filter((name) => !all.includes(name));
  /** @param {string} name */
  const choice = (name) => {
    const tapped = toggled(bid.targets, name, offer.several_targets);
    // A lone foe is chosen already, and a tap on it must not leave the attack with no Target.
    const targets = lacksTarget({ ...bid, targets: tapped }, offer) ? bid.targets : tapped;
    const isOut = scene.table.actors.some((actor) => actor.name === name && actor.out);
    return chip(name, bid.targets.includes(name), () => change(bid, { targets }), isOut && "out");
  };
  const { more_targets: older } = scene.choices;
  return [
    older > 0 && textField(`Find one of ${older} older Targets`, bid, "sought"),
    fieldset(
      "Target",
      [...shown, ...gone].map(choice),
      shown.length < all.length && toggle("Others…", bid, "showsEveryone"),
    ),
  ];
}

/**
 * @param {Bid} bid
 * @param {CardOffer} offer
 * @param {Scene} scene
 */
function itemChooser(bid, offer, { who }) {
  const isGroup = who.size > 1;
  const used = isGroup ? bid.item : (bid.item ?? offer.default_item ?? "");
  /** @type {(text: string, item: string | null, bonus?: number) => Node} */
  const choice = (text, item, bonus) =>
    chip(text, item === used, () => change(bid, { item }), bonus ? signed(bonus) : null);
  const items = Object.entries(offer.items).map(([name, bonus]) => choice(name, name, bonus));
  if (!(items.length || bid.item || isGroup)) return null;
  if (offer.needs_item) return fieldset("Item", items);
  return fieldset("Item", isGroup && choice("Each their own", null), items, choice("Nothing", ""));
}

/**
 * Draw a card's pools and Targets. What is seldom changed is drawn only `inFull`.
 * @param {Bid} bid
 * @param {CardOffer} offer
 * @param {Scene} scene
 * @param {{other?: Bid | null, inFull?: boolean, activating?: boolean}} how
 *   `other` is the play's other card. `activating` leaves out what only a play has.
 */
export function bidEditor(bid, offer, scene, { other = null, inFull, activating }) {
  const { choices, who } = scene;
  const frame = { key: bid.card, role: "group", "aria-label": `Bid on ${bid.card}` };
  if (!offer.relevant) {
    const stats = Object.fromEntries(offer.refreshes.map((stat) => [stat, stat]));
    return h("div.bid", frame, oneOf("Get back the spent points of", bid, "refreshes", stats));
  }
  const { gone, overbid } = obstacles(bid, offer, scene, other);
  const pools = Object.entries(bid.points).map(([stat, count]) => {
    const bounds = {
      least: stat === offer.relevant ? 1 : 0,
      most: mostOf(stat, offer, scene, other),
    };
    return biddingPool(stat, count, bounds, (chosen) => change(bid.points, { [stat]: chosen }));
  });
  const couldHelp = !offer.default_item && Object.values(offer.items).some((bonus) => bonus > 0);
  const friends = choices.targets.filter((name) => !choices.foes.includes(name));
  const others = [...friends, ...choices.foes].filter((name) => !who.members.includes(name));
  return h(
    "div.bid",
    frame,
    pools,
    overbid.map((text) => h("p.problem", { role: "alert" }, text)),
    targetChooser(bid, offer, scene),
    (inFull || offer.needs_item || couldHelp || bid.item !== null) &&
      itemChooser(bid, offer, scene),
    noLongerOffered(gone.filter((name) => !(inFull && bid.helping.includes(name)))),
    !activating && offer.maintainable && h("div.row", toggle("Maintain it", bid, "maintain")),
    !activating &&
      inFull && [
        picker("Helping", bid, "helping", others, { tucked: others.length > FEW_TARGETS }),
        textField("What for", bid, "purpose"),
      ],
  );
}

/**
 * Draw a card of the hand, with the most that can be bid on it.
 * @param {CardOffer} offer
 * @param {boolean} isChosen
 * @param {() => unknown} act
 */
export function cardChip({ card, most }, isChosen, act) {
  const pools = Object.entries(most).map(([stat, count]) => `${stat}\u00a0${count}`);
  return chip(card, isChosen, act, pools.join(" "));
}
