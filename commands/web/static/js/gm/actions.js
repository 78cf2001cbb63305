// What the GM can do to an Actor or a group, by tapping it.

import { h } from "../core/dom.js";
import { go } from "../core/navigation.js";
import { quote } from "../core/notation.js";
import { opener } from "../forms/open-form.js";
import { gameOf } from "../parts/games.js";
import { button, sender } from "../parts/widgets.js";
import { actFor, phoneSwitch } from "./stand-in.js";

/** @import { Actor, Page } from "../core/types.js" */

/**
 * @param {Page} page
 * @param {string} name Of the Actor or the group.
 * @param {Actor[]} members
 * @param {{onSheet?: boolean}} [how] A sheet's buttons begin with Edit.
 */
export function actionsOn({ table, roles }, name, members, { onSheet = false } = {}) {
  const [{ player }] = members;
  const isOne = members.length === 1;
  /** @param {string} text */
  const named = (text) => ({ "aria-label": `${text}: ${name}` });
  /** @type {(text: string, form: string) => HTMLElement} */
  const open = (text, form) => opener(text, form, { who: name }, named(text));
  /** @type {(text: string, verb: string) => HTMLElement} */
  const send = (text, verb) => sender(text, `${verb} ${quote(name)}`, named(text));
  const play = () => {
    if (onSheet) go("table");
    actFor(name);
  };
  const isConcealed = members.every(({ concealed }) => concealed);
  const whileAlive = [
    roles.some((role) => role.name === name) && button("Play", play, named("Play")),
    open("Damage", "damage"),
    open("Heal", "heal"),
    open("Condition", "condition"),
    members.some(({ conditions }) => conditions.length) && open("Lift", "lift"),
    open("Give", "item"),
    !player &&
      gameOf(table).hasHands &&
      (isConcealed ? send("Show", "show") : send("Conceal", "hide")),
    open("Kill", "kill"),
  ];
  return h(
    "div.row.edits",
    onSheet && open("Edit", "edit"),
    members.every(({ dead }) => dead) ? send("Bring back", "return") : whileAlive,
    isOne && opener("Note", "note", { about: name }, named("Note")),
    player && gameOf(table).hasHands && phoneSwitch(player),
  );
}
