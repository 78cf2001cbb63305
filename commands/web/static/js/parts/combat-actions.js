// What a 2d6 Actor does with its actions in a combat. A player's attack is a request to the GM.

import { asyncAction } from "../core/async-action.js";
import { h } from "../core/dom.js";
import { clause, list, quote, reason, signed, words } from "../core/notation.js";
import { change, draft } from "../core/state.js";
import { opener } from "../forms/open-form.js";
import { askGm } from "../forms/requests.js";
import { button, chip, dropdown, picker, sender, textField, toggle } from "./widgets.js";

/** @import { Choices, Drawn } from "../core/types.js" */
/** @import { Scene } from "./controls.js" */
/** @typedef {{mine: string, theirs: string}} Throw The totals of real dice, if any were thrown. */

const TOTALS = Array.from({ length: 11 }, (_, above) => String(2 + above));

/**
 * Draw the choice of what two real dice came to.
 * @param {string} label
 * @param {string} total
 * @param {(total: string) => void} set
 */
export const realDice = (label, total, set) =>
  dropdown(label, total, [["", "Not thrown"], ...TOTALS.map((each) => [each, each])], set);

/**
 * Return whether the modifiers and the gear that were chosen for a roll can still be used.
 * @param {{modifiers: string[], items: string[]}} form
 * @param {Choices} choices
 */
export const areOffered = (form, { modifiers = {}, items = [] }) =>
  form.modifiers.every((each) => each in modifiers) &&
  form.items.every((each) => items.includes(each));

/**
 * Draw each pair of throws. Only real dice on both sides can leave a tie to be thrown again.
 * @param {{throws: Throw[]}} form
 */
function throwFields(form) {
  const { throws } = form;
  const rows = throws.map((pair, place) => {
    /** @type {(label: string, side: keyof Throw) => Node} */
    const field = (label, side) =>
      realDice(place ? `${label}, throw ${place + 1}` : label, pair[side], (total) =>
        change(form, { throws: [...throws.slice(0, place), { ...pair, [side]: total }] }),
      );
    return h("div.inline", field("Your dice", "mine"), field("Their dice", "theirs"));
  });
  const again = () => change(form, { throws: [...throws, { mine: "", theirs: "" }] });
  const isWhole = throws.every(({ mine, theirs }) => mine && theirs);
  return [rows, isWhole && button("A tie: add the next pair", again)];
}

/** @param {Scene} scene */
function attackRequest({ choices, who, requests }) {
  const fresh = () => ({
    foes: /** @type {string[]} */ ([]),
    throws: [{ mine: "", theirs: "" }],
    inFull: false,
  });
  // The skill and the gear stay chosen from one attack to the next.
  const kept = { modifiers: /** @type {string[]} */ ([]), items: /** @type {string[]} */ ([]) };
  const form = draft(`attack ${who.name}`, { ...fresh(), ...kept }, [
    "foes",
    "throws",
    "modifiers",
    "items",
  ]);
  const { run, running, outcome } = asyncAction(`attack ${who.name}`);
  const begun = [who.name, quote(who.name)].map((name) => `attack ${name} `);
  if (
    requests.some(({ line, state }) => state === "waiting" && begun.some((b) => line.startsWith(b)))
  ) {
    return h("p.read-back", { role: "status" }, "Your attack is waiting for the GM.");
  }
  const { modifiers, items, foes } = choices;
  const isSole = foes.length === 1 && !form.foes.length;
  const [foe] = isSole ? foes : form.foes;
  const skills = Object.keys(who.lead.modifiers ?? {});
  const shown = Object.keys(modifiers).filter(
    (name) => form.inFull || !skills.length || [...skills, ...form.modifiers].includes(name),
  );
  const isPossible = foes.includes(foe) && areOffered(form, choices);
  const thrown = form.throws.filter(({ mine, theirs }) => mine || theirs);
  const line = words(
    ["attack", quote(who.name), list(form.modifiers), clause("with", form.items)],
    foe && `at ${quote(foe)}`,
    thrown.map(({ mine, theirs }) => `roll ${mine || "?"} ${theirs || "?"}`),
  );
  const send = () => run(() => askGm(line).then(() => change(form, fresh())));
  /** @param {string} modifier */
  const hint = (modifier) => modifier in modifiers && signed(modifiers[modifier]);
  const title = skills.length > 0 && !form.modifiers.length ? "With no skill" : "With";
  return [
    picker(title, form, "modifiers", shown, { several: true, hint }),
    !isSole && picker("Target", form, "foes", foes),
    (form.inFull || form.items.length > 0) &&
      picker("Gear", form, "items", items, { several: true }),
    (form.inFull || thrown.length > 0) && throwFields(form),
    h(
      "div.actions",
      toggle("More", form, "inFull"),
      button(foe ? `Attack ${foe}` : "Choose a Target", send, {
        key: "send",
        class: "primary",
        off: running || !isPossible || !choices.may_attack,
      }),
    ),
    outcome(),
  ];
}

/**
 * The GM's form also takes the situation, and what the foe opposes with.
 * @param {Scene} scene
 */
const attackForms = ({ choices, who }) =>
  h(
    "div.row",
    choices.foes.map((foe) =>
      opener(
        `Attack ${foe}`,
        "attack",
        { who: who.name, foe },
        { class: "primary", off: !choices.may_attack },
      ),
    ),
  );

/**
 * Return the controls of an action that needs no roll.
 * @param {string} kind
 * @param {string} question
 * @returns {(scene: Scene) => Drawn}
 */
const plainAction = (kind, question) => (scene) => {
  const { choices, who } = scene;
  const form = draft(`act ${kind} ${who.name}`, { text: "" }, ["text"]);
  const then = () => {
    change(form, { text: "" });
    change(chosenBy(scene), { action: "Attack" });
  };
  const line = words("act", quote(who.name), kind, reason(form.text));
  const off = !choices.verbs.includes("act");
  return [
    textField(`${question} (optional)`, form, "text"),
    h("div.actions", sender("Use an action", line, { off, then, class: "primary" })),
  ];
};

/** @type {Record<string, (scene: Scene) => Drawn>} */
const ACTIONS = {
  Attack: (scene) => (scene.table.viewer === "gm" ? attackForms(scene) : attackRequest(scene)),
  Move: plainAction("move", "Where to"),
  Defend: plainAction("defend", "How"),
  Special: plainAction("special", "What you do"),
};

/** @param {Scene} scene */
const chosenBy = ({ who }) => draft(`action of ${who.name}`, { action: "Attack" });

/** @param {Scene} scene */
export function combatActions(scene) {
  const { choices, who } = scene;
  const chosen = chosenBy(scene);
  const kinds = Object.keys(ACTIONS).map((action) =>
    chip(action, action === chosen.action, () => change(chosen, { action })),
  );
  const cast = choices.verbs.includes("cast") && opener("Cast", "cast", { who: who.name });
  return h(
    "div.hand",
    h("div.kinds", { role: "group", "aria-label": "Action" }, kinds, cast),
    ACTIONS[chosen.action](scene),
  );
}
