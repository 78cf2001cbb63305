// What a No-Dice Actor has Active: dropping it, and putting down more.

import { h } from "../core/dom.js";
import { quote, words } from "../core/notation.js";
import { change, discard, draft, state } from "../core/state.js";
import { bidEditor, bidWords, cardChip, newBid, obstacles, offerFor } from "./bid.js";
import { chip, fieldset, noLongerOffered, oneOf, sender } from "./widgets.js";

/** @import { Bid } from "./bid.js" */
/** @import { Scene } from "./controls.js" */
/** @typedef {{item: string | null, bid: Bid | null, face: string}} Activation */

const FACES = { open: "Face up", veiled: "Numbers veiled", hidden: "Hidden" };

/** @param {Scene} scene */
function activator(scene) {
  const { choices, who } = scene;
  const name = `activate ${who.name}`;
  const form = draft(name, /** @type {Activation} */ ({ item: null, bid: null, face: "open" }));
  const { bid } = form;
  const offer = offerFor(bid, choices.activate_cards);
  const item = choices.activate_items.find((each) => each === form.item);
  const what = bid && offer ? bidWords(bid) : item && quote(item);
  /** @type {(chosen: Partial<Activation>, isSecret?: boolean) => void} */
  const choose = (chosen, isSecret) => {
    state.who = who.name;
    change(form, { item: null, bid: null, face: isSecret ? "hidden" : form.face, ...chosen });
  };
  const items = choices.activate_items.map((each) => {
    const isSecret = who.lead.items?.some((held) => held.name === each && held.secret);
    return chip(each, each === item, () => choose({ item: each }, isSecret), isSecret && "secret");
  });
  const cards = choices.activate_cards.map((each) => {
    const isSecret = who.lead.abilities?.some(({ card, secret }) => card === each.card && secret);
    return cardChip(each, each === offer, () => choose({ bid: newBid(each, scene) }, isSecret));
  });
  const chosen = bid?.card ?? form.item;
  return h(
    "details.tucked.activating",
    { key: "activate" },
    h("summary", "Make something Active"),
    fieldset("Item or card", items, cards),
    chosen && !what && noLongerOffered([chosen]),
    bid && offer && bidEditor(bid, offer, scene, { inFull: true, activating: true }),
    oneOf("How it lies", form, "face", FACES),
    sender("Activate", words("activate", quote(who.name), what, form.face), {
      off: !what || (bid && offer && !obstacles(bid, offer, scene).isClear),
      then: () => discard(name),
    }),
  );
}

/** @param {Scene} scene */
export function activeCards(scene) {
  const { choices, who } = scene;
  const rows = who.lead.active.map(({ card, kind, description }) => {
    const mayDrop = choices.drop.some((each) => each.name === card && each.kind === kind);
    const line = `drop ${quote(who.name)} ${kind} ${quote(card)}`;
    return h(
      "li",
      { key: `${kind} ${card}` },
      h("span", h("span.caption", "Active"), " ", description),
      mayDrop && sender("Drop", line, { "aria-label": `Drop ${card}` }),
    );
  });
  return [
    rows.length > 0 && h("ul.in-play", { key: "active" }, rows),
    choices.verbs.includes("activate") && activator(scene),
  ];
}
