// 2d6 controls for one Actor. Only the GM sets the situation, or accepts a player's real dice.

import { asyncAction } from "../core/async-action.js";
import { h } from "../core/dom.js";
import { clause, list, purpose, quote, signed, words } from "../core/notation.js";
import { change, discard, draft } from "../core/state.js";
import { opener } from "../forms/open-form.js";
import { askGm } from "../forms/requests.js";
import { areOffered, combatActions, realDice } from "./combat-actions.js";
import { holdings } from "./holdings.js";
import { pools } from "./pools.js";
import { button, picker, sender, stepper, textField, toggle } from "./widgets.js";

/** @import { Drawn, Report } from "../core/types.js" */
/** @import { Scene } from "./controls.js" */

const FEW_ITEMS = 3;
const HARDEST = 2; // of a situation, either way, that the dial offers

/** @param {string} name */
function formOf(name) {
  const blank = {
    modifiers: /** @type {string[]} */ ([]),
    items: /** @type {string[]} */ ([]),
    situation: 0,
    purpose: "",
    secret: false,
    dice: "",
    rolled: /** @type {Report | null} */ (null),
  };
  return draft(name, blank, ["modifiers", "items", "situation", "purpose", "secret", "dice"]);
}

/**
 * @param {Scene} scene
 * @returns {Drawn}
 */
function check(scene) {
  const { table, results, choices, who } = scene;
  const name = `check ${who.name}`;
  const form = formOf(name);
  if (form.rolled && form.rolled.entry !== results?.entry) {
    discard(name); // it was undone, or a newer roll stands
    return check(scene);
  }
  // The button goes once it has rolled, so that a second tap cannot roll again.
  if (form.rolled) {
    return h(
      "div.rolled",
      { role: "status" },
      button("Another check", () => {
        discard(name);
        change(form, { rolled: null });
      }),
      form.rolled.text.map((text) => h("p", text)),
    );
  }
  const { modifiers = {}, items = [] } = choices;
  const isPossible = areOffered(form, choices);
  const line = words(
    ["check", quote(who.name), list(form.modifiers)],
    form.situation && `situation ${signed(form.situation)}`,
    clause("with", form.items),
    form.dice && `roll ${form.dice}`,
    purpose(form.purpose),
    form.secret && "secret",
  );
  /** @param {string} modifier */
  const hint = (modifier) => modifier in modifiers && signed(modifiers[modifier]);
  /** @param {number} situation */
  const setSituation = (situation) => change(form, { situation });
  const { run, running, outcome } = asyncAction(name);
  const ask = () => run(() => askGm(line).then(() => discard(name)));
  const roll =
    form.dice && table.viewer !== "gm"
      ? button("Ask the GM", ask, { off: running || !isPossible, class: "primary" })
      : sender(form.dice ? "Record the roll" : "Roll 2d6", line, {
          off: !isPossible,
          class: "primary",
          then: (rolled) => {
            discard(name); // so that a reload does not set the same check up again
            change(formOf(name), { rolled });
          },
        });
  return [
    picker("Modifiers", form, "modifiers", Object.keys(modifiers), { several: true, hint }),
    picker("Gear", form, "items", items, { several: true, tucked: items.length > FEW_ITEMS }),
    table.viewer === "gm" &&
      stepper("Situation", form.situation, -HARDEST, HARDEST, setSituation, signed(form.situation)),
    h(
      "div.inline",
      textField("What for (optional)", form, "purpose"),
      realDice("Real dice", form.dice, (dice) => change(form, { dice })),
    ),
    h(
      "div.actions",
      form.secret &&
        h("p.hint", `Only you${table.viewer === "gm" ? "" : " and the GM"} will read it.`),
      toggle("In secret", form, "secret"),
      roll,
    ),
    outcome(),
  ];
}

/** @param {Scene} scene */
export function diceControls(scene) {
  const { table, choices, who } = scene;
  /** @param {string} verb */
  const may = (verb) => choices.verbs.includes(verb);
  const isFighting = !who.lead.out && table.combat?.sides.flat().includes(who.name);
  const checking = may("check") ? check(scene) : h("p.hint", "Cannot make a check now.");
  const others = [
    may("cast") && opener("Cast a spell", "cast", { who: who.name }),
    may("recover") && sender("Recover", `recover ${quote(who.name)}`),
  ].filter(Boolean);
  return [
    isFighting
      ? [
          combatActions(scene),
          h("details.tucked", h("summary", "A check, which uses no action"), checking),
        ]
      : [checking, others.length > 0 && h("div.row", { key: "others" }, others)],
    pools(who.lead),
    holdings(who.lead),
  ];
}
