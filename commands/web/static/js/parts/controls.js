// The panel in which a seat acts for its Actors, in either game.

import { h } from "../core/dom.js";
import { refresh } from "../core/refresh.js";
import { change, state } from "../core/state.js";
import { diceControls } from "./dice-controls.js";
import { holdings } from "./holdings.js";
import { playing } from "./playing.js";
import { pools } from "./pools.js";
import { dropdown, panel } from "./widgets.js";

/** @import { Actor, Choices, Drawn, Page, Table } from "../core/types.js" */
/** @typedef {{name: string, size: number, members: string[], lead: Actor}} Role */

/**
 * @typedef {object} Scene
 * @property {Table} table
 * @property {Page["results"]} results
 * @property {Page["waiting"]["requests"]} requests
 * @property {Choices} choices
 * @property {Role} who
 */

/** @type {Record<string, (scene: Scene) => Drawn>} By game. */
const CONTROLS = { "no-dice": playing, "2d6": diceControls };

/**
 * @param {Page["roles"][number]} role
 * @param {Table} table
 */
function labelOf({ name, size, stands_in_for: player }, { groups, actors }) {
  if (player) return `${name} (in place of ${player})`;
  if (size === 1) return name;
  const members = groups.find((group) => group.name === name)?.members;
  const fallen = actors.filter((actor) => actor.out && members?.includes(actor.name)).length;
  return `${name} (${fallen ? `${size - fallen} of ${size} standing` : `group of ${size}`})`;
}

/** @param {Table} table */
function nobody({ actors, viewer }) {
  const last = actors.filter(({ player, dead }) => dead && player === viewer).pop();
  const text = last ? `${last.name} is dead. Ask the GM for another.` : "None. Ask the GM for one.";
  return panel("controls", "Your Actors", h("p.hint", text));
}

/**
 * @param {Table} table
 * @param {Page["roles"]} roles
 * @param {Role} who
 */
function switcher(table, roles, who) {
  const options = roles.map((role) => [role.name, labelOf(role, table)]);
  /** @param {string} name */
  const pick = (name) => {
    change(state, { who: name });
    refresh();
  };
  return options.length > 1 && dropdown("Act for", who.name, options, pick);
}

/** @param {Page} page */
export function controls({ table, results, roles, waiting, choices: all }) {
  const choices = all.find(({ name }) => name === state.who) ?? all[0];
  const lead = table.actors.find(({ name }) => name === choices?.lead);
  if (!lead) return nobody(table);
  const who = { ...choices, lead };
  const { style, text: word } = lead.badge;
  const game = CONTROLS[table.system];
  const badge =
    word && h("span.badge", { class: style }, style === "turn" && table.hand ? "your turn" : word);
  return panel(
    "controls",
    [h("bdi", who.name), " ", badge],
    switcher(table, roles, who),
    game
      ? game({ table, results, requests: waiting.requests, choices, who })
      : [pools(lead), holdings(lead)],
  );
}
