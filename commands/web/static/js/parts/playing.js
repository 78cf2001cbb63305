// No-Dice controls for one Actor or group: play, pass, withdraw, abort, activate and drop.

import { h } from "../core/dom.js";
import { quote, words } from "../core/notation.js";
import { change, discard, draft, drawNow, state } from "../core/state.js";
import { bidEditor, bidWords, newBid, overbid, totalOf } from "./bid.js";
import { legend, pools } from "./pools.js";
import { button, chip, fieldset, noLongerOffered, oneOf, sender } from "./widgets.js";

const FACES = { open: "Face up", veiled: "Numbers veiled", hidden: "Hidden" };

const offerFor = (bid, offers) => bid && offers.find(({ card }) => card === bid.card);

const statsOf = (offer) => [offer.relevant, offer.secondary].filter(Boolean).join("·");

/** Starting on a card pins the controls to their Actor, so that no update can take them away. */
function choose(who, form, changes, part = ".controls") {
  state.who = who.name;
  change(form, changes);
  drawNow();
  document.querySelector(`${part} .bid`)?.scrollIntoView({ block: "nearest" });
}

/** A card that was chosen and is no longer offered stays until it is put back. */
function lostCard(bid, putBack) {
  return h("div", { key: `lost ${bid.card}` }, noLongerOffered([bid.card]), button("Put it back", putBack));
}

/** The cards, folded down to the chosen one so that its bid fits on a phone's screen. */
function cardChooser(legendText, offers, chosen, pick) {
  const shown = chosen ? [chosen] : offers;
  const chips = shown.map((offer) =>
    chip(offer.card, chosen, () => pick(chosen ? null : newBid(offer)), statsOf(offer)),
  );
  return h(
    "div.cards",
    { key: legendText },
    fieldset(legendText, chips, chosen && button("Change", () => pick(null))),
  );
}

function composer(scene, play) {
  const { choices, who } = scene;
  const offers = choices.cards_on_turn;
  const first = offerFor(play.first, offers);
  const partners = offers.filter((offer) => first?.partners.includes(offer.card));
  const second = offerFor(play.second, partners);
  const bids = [first && play.first, second && play.second].filter(Boolean);
  const isPossible = (bid, offer) => offer && !overbid(bid, offer).length;
  const isReady = isPossible(play.first, first) && (!play.second || isPossible(play.second, second));
  const editor = (bid, offer) =>
    bidEditor(bid, offer, scene, { elsewhere: totalOf(bids.filter((other) => other !== bid)) });
  const companion = h(
    "details.tucked",
    { key: "companion" },
    h("summary", "Second card", second && `: ${second.card}`),
    cardChooser("Second card", partners, second, (bid) => change(play, { second: bid })),
    second && editor(play.second, second),
  );
  const parts = offers.length > 0 && [
    play.first && !first
      ? lostCard(play.first, () => change(play, { first: null, second: null }))
      : cardChooser("Card", offers, first, (bid) => choose(who, play, { first: bid, second: null })),
    first && editor(play.first, first),
    first && play.second && !second
      ? lostCard(play.second, () => change(play, { second: null }))
      : partners.length > 0 && companion,
  ];
  return { bids, parts, isReady };
}

function actions({ table, choices, who }, bids, isReady) {
  const [name, may] = [quote(who.name), (verb) => choices.verbs.includes(verb)];
  const inSequence = table.hand?.kind === "sequence";
  const early = choices.cards_on_turn.length > 0 && !may("play");
  const then = () => {
    discard(`play ${who.name}`);
    if (!inSequence) state.who = null;
  };
  const line = words("play", name, bids.map(bidWords).join(" and "));
  const buttons = [
    may("withdraw") && sender("Withdraw", `withdraw ${name}`),
    may("abort") && who.size === 1 && sender("Abort", `abort ${name}`),
    (may("pass") || early) && sender("Pass", `pass ${name}`, { off: early, then }),
    (may("play") || early) &&
      sender(inSequence ? "Queue face down" : "Play face down", line, {
        off: early || !isReady,
        class: "primary",
        then,
      }),
  ].filter(Boolean);
  const hint = early && h("p.hint", `${table.hand.on_turn.slice(-1)} acts first. You can get ready.`);
  return buttons.length > 0 && h("div.actions", hint, buttons);
}

function activator(scene) {
  const { choices, who } = scene;
  const name = `activate ${who.name}`;
  const form = draft(name, { item: null, bid: null, face: "open" });
  const offer = offerFor(form.bid, choices.activate_cards);
  const item = choices.activate_items.find((each) => each === form.item);
  const what = offer ? bidWords(form.bid) : item && quote(item);
  return h(
    "details.tucked.activating",
    { key: "activate" },
    h("summary", "Make something Active"),
    fieldset(
      "Item or card",
      choices.activate_items.map((each) => {
        const isSecret = who.lead.items?.some((held) => held.name === each && held.secret);
        const chosen = { item: each, bid: null, face: isSecret ? "hidden" : form.face };
        return chip(each, each === item, () => choose(who, form, chosen, ".activating"), isSecret && "secret");
      }),
      choices.activate_cards.map((each) =>
        chip(
          each.card,
          each === offer,
          () => choose(who, form, { item: null, bid: newBid(each) }, ".activating"),
          statsOf(each),
        ),
      ),
    ),
    !what && noLongerOffered([form.bid?.card ?? form.item].filter(Boolean)),
    offer && bidEditor(form.bid, offer, scene, { activating: true }),
    oneOf("How it lies", form, "face", FACES),
    sender("Activate", words("activate", quote(who.name), what, form.face), {
      off: !what,
      then: () => discard(name),
    }),
  );
}

function inPlay({ choices, who }) {
  const active = who.lead.active.map((card) => {
    const mayDrop = choices.drop.some(({ name, kind }) => name === card.card && kind === card.kind);
    const line = `drop ${quote(who.name)} ${card.kind} ${quote(card.card)}`;
    return h(
      "li",
      { key: `${card.kind} ${card.card}` },
      h("span", h("span.caption", "Active"), " ", card.description),
      mayDrop && sender("Drop", line, { "aria-label": `Drop ${card.card}` }),
    );
  });
  const laid = who.lead.plays.map((play) => {
    const face = h("span.caption", play.revealed ? "Face up" : "Face down");
    return h("li.laid", h("span", face, " ", play.description), h("b", `Phase ${play.phase}`));
  });
  return active.length + laid.length > 0 && h("ul.in-play", active, laid);
}

/** `scene` is the table, who acts, and their choices. */
export function playing(scene) {
  const { choices, who } = scene;
  const { bids, parts, isReady } = composer(scene, draft(`play ${who.name}`, { first: null, second: null }));
  return [
    pools(who.lead, totalOf(bids)),
    legend(),
    inPlay(scene),
    parts,
    choices.verbs.includes("activate") && activator(scene),
    actions(scene, bids, isReady),
  ];
}
