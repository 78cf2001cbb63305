// 2d6 controls for one Actor. The ledger rolls, and only the GM sets the situation.

import { h } from "../core/dom.js";
import { clause, list, quote, reason, signed, words } from "../core/notation.js";
import { change, discard, draft } from "../core/state.js";
import { opener } from "../forms/open-form.js";
import { holdings } from "./holdings.js";
import { pools } from "./pools.js";
import { button, picker, sender, stepper, textField, toggle } from "./widgets.js";

/** @import { Drawn, Report } from "../core/types.js" */
/** @import { Scene } from "./controls.js" */

const HARDEST = 2; // of a situation, either way, that the dial offers

/** @param {Scene} scene */
function otherActions({ table, choices, who }) {
  const name = quote(who.name);
  /** @param {string} verb */
  const may = (verb) => choices.verbs.includes(verb);
  const attacks = choices.may_attack ? (choices.foes ?? []) : [];
  const attackForm = table.viewer === "gm" ? "attack" : "ask";
  const buttons = [
    ...attacks.map((foe) =>
      opener(`Attack ${foe}`, attackForm, { who: who.name, foe }, { class: "primary" }),
    ),
    may("cast") && opener("Cast a spell", "cast", { who: who.name }),
    may("act") && sender("Move", `act ${name} move`),
    may("recover") && sender("Recover", `recover ${name}`),
  ].filter(Boolean);
  return buttons.length > 0 && h("div.row", { key: "other actions" }, buttons);
}

/**
 * @param {Scene} scene
 * @returns {Drawn}
 */
function check(scene) {
  const { table, results, choices, who } = scene;
  const name = `check ${who.name}`;
  const blank = {
    situation: 0,
    purpose: "",
    secret: false,
    rolled: /** @type {Report | null} */ (null),
  };
  const form = draft(name, {
    ...blank,
    modifiers: /** @type {string[]} */ ([]),
    items: /** @type {string[]} */ ([]),
  });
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
  const isPossible =
    form.modifiers.every((each) => each in modifiers) &&
    form.items.every((each) => items.includes(each));
  const line = words(
    ["check", quote(who.name), list(form.modifiers)],
    form.situation && `situation ${signed(form.situation)}`,
    clause("with", form.items),
    reason(form.purpose) && `for ${reason(form.purpose)}`,
    form.secret && "secret",
  );
  /** @param {string} modifier */
  const hint = (modifier) => modifier in modifiers && signed(modifiers[modifier]);
  /** @param {number} situation */
  const setSituation = (situation) => change(form, { situation });
  return [
    picker("Modifiers", form, "modifiers", Object.keys(modifiers), { several: true, hint }),
    picker("Gear", form, "items", items, { several: true }),
    table.viewer === "gm" &&
      h(
        "div.dials",
        stepper(
          "Situation",
          form.situation,
          -HARDEST,
          HARDEST,
          setSituation,
          signed(form.situation),
        ),
      ),
    textField("What for (optional)", form, "purpose"),
    h(
      "div.actions",
      form.secret &&
        h("p.hint", `Only you${table.viewer === "gm" ? "" : " and the GM"} will read it.`),
      toggle("In secret", form, "secret"),
      sender("Roll 2d6", line, {
        off: !isPossible,
        class: "primary",
        then: (rolled) => change(form, { rolled }),
      }),
    ),
  ];
}

/** @param {Scene} scene */
export function diceControls(scene) {
  const { choices, who } = scene;
  return [
    pools(who.lead),
    holdings(who.lead),
    otherActions(scene),
    choices.verbs.includes("check") ? check(scene) : h("p.hint", "Cannot make a check now."),
  ];
}
