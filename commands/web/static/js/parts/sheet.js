// An Actor's whole sheet, as far as this seat may see it.

import { nameLink } from "../codex/links.js";
import { notesOn } from "../codex/notes.js";
import { h } from "../core/dom.js";
import { signed } from "../core/notation.js";
import { badges } from "./actor-list.js";
import { holdings, secrecy } from "./holdings.js";
import { pools } from "./pools.js";

/** @import { Actor, Drawn } from "../core/types.js" */

/**
 * @param {Actor} actor
 * @returns {[string, string[]][]} Each heading, and what stands under it.
 */
function particulars(actor) {
  const { scores = {}, modifiers = {}, abilities = [], damage_orders: orders = {} } = actor;
  /** @param {string | null | undefined} text */
  const alone = (text) => (text ? [text] : []);
  return [
    [
      "Scores",
      Object.entries(scores).map(
        ([name, each]) => `${name} ${each.score} (${signed(each.modifier)})`,
      ),
    ],
    ["Modifiers", Object.entries(modifiers).map(([name, value]) => `${name} ${signed(value)}`)],
    ["Abilities", abilities.map((each) => `${each.card} ${each.level}${secrecy(each)}`)],
    ["Active", actor.active.map(({ description }) => description)],
    [
      "Order of damage",
      Object.entries(orders).map(([kind, stats]) => `${kind}: ${stats.join(", ")}`),
    ],
    ["Size", alone(actor.size)],
    ["Background", alone(actor.background)],
    ["Fate", alone(actor.fate)],
    ["Described", actor.descriptions.map((each) => `${each.text}${secrecy(each)}`)],
  ];
}

/**
 * Draw all that stands under an Actor's name.
 * @param {Actor} actor
 */
export function sheetBody(actor) {
  const rows = particulars(actor)
    .filter(([, texts]) => texts.length)
    .map(([heading, texts]) =>
      h(
        "div",
        h("dt.caption", heading),
        texts.map((text) => h("dd", text)),
      ),
    );
  return [
    pools(actor),
    holdings(actor, { withItems: true }),
    rows.length > 0 && h("dl.particulars", rows),
  ];
}

/**
 * @param {Actor} actor
 * @param {Drawn} [buttons]
 */
export function sheet(actor, buttons) {
  return h(
    "li",
    { key: actor.id },
    h("h3.who", nameLink(actor), " ", h("small", actor.player ?? "GM"), badges(actor)),
    sheetBody(actor),
    notesOn(actor),
    buttons,
  );
}
