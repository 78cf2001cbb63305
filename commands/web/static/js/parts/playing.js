// The No-Dice hand of one Actor or group: choosing a play, reading it back and sending it.

import { h } from "../core/dom.js";
import { LocalStore } from "../core/local-store.js";
import { quote, words } from "../core/notation.js";
import { preview } from "../core/resource.js";
import { change, discard, draft, drawNow, state } from "../core/state.js";
import { activeCards } from "./active-cards.js";
import {
  bidEditor,
  bidInProse,
  bidWords,
  cardChip,
  lacksTarget,
  newBid,
  obstacles,
  offerFor,
} from "./bid.js";
import { holdings } from "./holdings.js";
import { legend, pools } from "./pools.js";
import { button, noLongerOffered, sender, toggle } from "./widgets.js";

/** @import { CardOffer, PlayStatus, Table } from "../core/types.js" */
/** @import { Bid } from "./bid.js" */
/** @import { Scene } from "./controls.js" */
/** @typedef {{first: Bid | null, second: Bid | null, inFull: boolean, begun: number}} Play */
/** @typedef {PlayStatus & {actor: string, strength: number | null}} Foreseen */

/**
 * @typedef {object} Habits What this device has sent for an Actor or a group.
 * @property {string[]} cards The latest first.
 * @property {Bid[]} last
 * @property {string} turn In which `entered` was sent.
 * @property {{text: string, phase: number | null}[]} entered
 */

/** @type {LocalStore<Habits>} */
const habits = new LocalStore("plays");

/** @param {Scene} scene */
const habitsOf = ({ who }) =>
  habits.get(who.name) ?? { cards: [], last: [], turn: "", entered: [] };

/** @param {{who: {name: string}}} scene */
const playOf = ({ who }) =>
  draft(
    `play ${who.name}`,
    /** @type {Play} */ ({ first: null, second: null, inFull: false, begun: 0 }),
    ["first", "second", "inFull", "begun"],
  );

/**
 * Return the entry after which a card was chosen for the Actor, or 0 if none is.
 * @param {string} name
 */
export function playBegunAt(name) {
  const { first, begun } = playOf({ who: { name } });
  return first ? begun : 0;
}

/** @param {Play} play */
const bidsOf = ({ first, second }) => [first, second].flatMap((bid) => bid ?? []);

/** @param {Table} table */
const isSequence = (table) => table.hand?.kind === "sequence";

/** @type {(scene: Scene, bids: Bid[]) => string} */
const lineOf = ({ who }, bids) => words("play", quote(who.name), bids.map(bidWords).join(" and "));

/**
 * Return whether the Actor has plays face down that this seat may not see, as the GM's may not.
 * @param {Scene} scene
 */
const hasUnseenPlays = ({ who: { lead } }) => Boolean(lead.face_down) && !lead.plays?.length;

/**
 * Return the unseen plays, if they are all ones that this device has entered.
 * @param {Scene} scene
 */
function enteredHere(scene) {
  const { turn, entered } = habitsOf(scene);
  const isAll = turn === scene.table.turn && entered.length === scene.who.lead.face_down;
  return hasUnseenPlays(scene) && isAll ? entered : [];
}

/**
 * Return the server's figures for one card of the play, once they have come.
 * The Phase is null if it hangs on a queue that this seat has not seen.
 * @param {Scene} scene
 * @param {Bid} bid
 */
function figuresOf(scene, bid) {
  const bids = bidsOf(playOf(scene)).map((each) => ({ ...each, purpose: "" }));
  const plays = /** @type {Foreseen[]} */ (preview(lineOf(scene, bids)).data?.plays ?? []);
  const play = plays.find(({ actor, card }) => actor === scene.who.lead.name && card === bid.card);
  if (!play) return null;
  const takes = play.phase - scene.choices.counted_from;
  if (!hasUnseenPlays(scene)) return { strength: play.strength, takes, phase: play.phase };
  const before = enteredHere(scene).pop()?.phase ?? null;
  return { strength: play.strength, takes, phase: before === null ? null : before + takes };
}

/**
 * Starting on a card pins the controls to their Actor, so that no update can take them away.
 * @param {Scene} scene
 * @param {Partial<Play>} chosen
 */
function choose(scene, chosen) {
  state.who = scene.who.name;
  change(playOf(scene), { ...chosen, begun: scene.table.entry });
  drawNow();
  document.querySelector(".controls .hand")?.scrollIntoView({ block: "nearest" });
}

/**
 * Return the offers with the cards last played first, and then those that are the Actor's own.
 * @param {Scene} scene
 */
function handOf(scene) {
  const { cards_on_turn: offers, own_cards: own } = scene.choices;
  const order = [...habitsOf(scene).cards, ...own, ...offers.map(({ card }) => card)];
  return [...offers].sort((a, b) => order.indexOf(a.card) - order.indexOf(b.card));
}

/**
 * Draw the cards to choose from, or else the chosen one with its bid.
 * A card that was chosen and is no longer offered stays until it is put back.
 * @param {Scene} scene
 * @param {"first" | "second"} place
 * @param {CardOffer[]} offers
 */
function cardAt(scene, place, offers) {
  const play = playOf(scene);
  const [bid, isFirst] = [play[place], place === "first"];
  const offer = offerFor(bid, offers);
  const label = isFirst ? "Card" : "Second card";
  /** @param {Bid | null} chosen */
  const pick = (chosen) => choose(scene, { second: null, inFull: !isFirst, [place]: chosen });
  /** @param {...Node | false} cards */
  const row = (...cards) =>
    h(
      "fieldset.cards",
      { key: label, class: bid && "picked" },
      h("legend", { class: isFirst ? "unseen" : null }, label),
      h("div.row", cards),
    );
  if (!bid) {
    const cards = offers.map((each) => cardChip(each, false, () => pick(newBid(each, scene))));
    return cards.length > 0 && row(...cards);
  }
  if (!offer) {
    const putBack = button(`Put ${bid.card} back`, () => pick(null));
    return h("div", { key: `lost ${label}` }, noLongerOffered([bid.card]), putBack);
  }
  return [
    row(
      cardChip(offer, true, () => pick(null)),
      button("Change", () => pick(null)),
      isFirst && Boolean(offer.relevant) && toggle("More", play, "inFull"),
    ),
    bidEditor(bid, offer, scene, {
      other: isFirst ? play.second : play.first,
      inFull: play.inFull,
    }),
  ];
}

/**
 * @param {Scene} scene
 * @param {Bid} bid
 * @param {CardOffer} offer
 */
function readBack(scene, bid, offer) {
  const { strength = "…", phase = "…", takes } = figuresOf(scene, bid) ?? {};
  const isAimless = offer.wants_target && !bid.targets.length && !bid.helping.length;
  const when =
    phase === null
      ? [h("b.figure", takes), takes === 1 ? " Phase" : " Phases", " after their last Action"]
      : ["in Phase ", h("b.figure", phase)];
  const fallen = scene.table.actors.filter(({ name, out }) => out && bid.targets.includes(name));
  const prose = bidInProse(bid, scene.who.size > 1 ? undefined : offer);
  return h(
    "p.read-back",
    { key: bid.card, role: "status" },
    [prose[0].toUpperCase() + prose.slice(1), isAimless && " with no Target", ": "],
    [offer.relevant && ["Strength ", h("b.figure", strength), ", "], when, "."],
    fallen.map(({ name }) => h("b", ` ${name} is already out.`)),
  );
}

/**
 * Return the button that sends the play. It is off while anything stands in the way.
 * @param {Scene} scene
 * @param {[Bid, CardOffer | undefined][]} cards
 */
function playButton(scene, cards) {
  const { table, choices, who } = scene;
  const bids = cards.map(([bid]) => bid);
  const isAimless = cards.some(([bid, offer]) => offer && lacksTarget(bid, offer));
  const isClear = cards.every(
    ([bid, offer], place) => offer && obstacles(bid, offer, scene, bids[1 - place]).isClear,
  );
  const phases = bids.map((bid) => figuresOf(scene, bid)?.phase ?? null);
  const text = cards.map(([bid, offer]) => bidInProse(bid, offer)).join(", and ");
  const phase = phases.includes(null) ? null : Math.max(...phases.map(Number));
  const entered = [...enteredHere(scene), { text, phase }];
  const then = () => {
    const used = [...new Set([...bids.map(({ card }) => card), ...habitsOf(scene).cards])];
    habits.put(who.name, { cards: used, last: bids, turn: table.turn, entered });
    finish(scene);
  };
  const sending = isSequence(table) ? "Queue face down" : "Play face down";
  return sender(isAimless ? "Choose a Target" : sending, lineOf(scene, bids), {
    key: "send",
    off: isAimless || !isClear || !choices.verbs.includes("play"),
    class: "primary",
    then,
  });
}

/**
 * Clear the play, and in a Hand let the controls follow the turn again.
 * @param {Scene} scene
 */
function finish({ table, who }) {
  discard(`play ${who.name}`);
  if (!isSequence(table)) state.who = null;
}

/**
 * Return the button that sets the last play up again. If that cannot be paid, it says so.
 * @param {Scene} scene
 */
function sameAgain(scene) {
  const [bids, offers] = [habitsOf(scene).last, scene.choices.cards_on_turn];
  const [first, second = null] = bids;
  if (!first || !offers.length) return null;
  const [problem] = bids.flatMap((bid, place) => {
    const offer = offerFor(bid, offers);
    if (!offer) return `You cannot play ${bid.card} now.`;
    return obstacles(bid, offer, scene, bids[1 - place]).overbid;
  });
  const repeat = () => choose(scene, { first, second, inFull: !!second });
  const again = button("Same again", repeat, { off: Boolean(problem) });
  again.append(" ", h("small", problem ?? [bidInProse(first), second && `, and ${second.card}`]));
  return again;
}

/**
 * @param {Scene} scene
 * @param {Node | null} last
 */
function actions(scene, last) {
  const { table, choices, who } = scene;
  const name = quote(who.name);
  /** @param {string} verb */
  const may = (verb) => choices.verbs.includes(verb);
  const isEarly = choices.cards_on_turn.length > 0 && !may("play");
  const buttons = [
    may("withdraw") && sender("Withdraw", `withdraw ${name}`),
    may("abort") && who.size === 1 && sender("Abort", `abort ${name}`),
    (may("pass") || isEarly) &&
      sender("Pass", `pass ${name}`, { off: isEarly, then: () => finish(scene) }),
    last,
  ].filter(Boolean);
  const first = table.hand?.on_turn.slice(-1);
  const hint = isEarly && h("p.hint", `${first} acts first. You can get ready.`);
  return buttons.length > 0 && h("div.actions", buttons, hint);
}

/** @param {Scene} scene */
function laidPlays(scene) {
  /** @type {(face: string, text: string, phase: number | null) => Node} */
  const row = (face, text, phase) =>
    h("li.laid", h("span", h("span.caption", face), " ", text), phase && h("b", `Phase ${phase}`));
  const rows = [
    ...(scene.who.lead.plays ?? []).map(({ revealed, description, phase }) =>
      row(revealed ? "Face up" : "Face down", description, phase),
    ),
    ...enteredHere(scene).map(({ text, phase }) => row("You entered for them", text, phase)),
  ];
  return rows.length > 0 && h("ul.in-play", { key: "laid" }, rows);
}

/** @param {Scene} scene */
export function playing(scene) {
  const play = playOf(scene);
  const hand = handOf(scene);
  const offer = offerFor(play.first, hand);
  const partners = hand.filter(({ card }) => offer?.partners.includes(card));
  /** @type {[Bid, CardOffer | undefined][]} */
  const cards = bidsOf(play).map((bid, place) => [bid, offerFor(bid, place ? partners : hand)]);
  const isChosen = cards.length > 0 && hand.length > 0;
  const { lead, size } = scene.who;
  // A change within a bid is a change to the play, which is what outlasts a reload.
  const keep = () => change(play, {});
  return [
    laidPlays(scene),
    h(
      "div.hand",
      { onclick: keep, oninput: keep },
      hand.length > 0 && cardAt(scene, "first", hand),
      offer && (play.inFull || play.second) && cardAt(scene, "second", partners),
      cards.map(([bid, its]) => its && readBack(scene, bid, its)),
      actions(scene, isChosen ? playButton(scene, cards) : sameAgain(scene)),
    ),
    size > 1 && h("p.hint", isChosen ? "Each pays the bid." : `These are ${lead.name}'s pools.`),
    !isChosen && [pools(lead), legend()],
    holdings(lead),
    activeCards(scene),
  ];
}
