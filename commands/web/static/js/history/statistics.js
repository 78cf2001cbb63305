// The statistics, as the server has tabled them.

import { h } from "../core/dom.js";
import { loaded, resource } from "../core/resource.js";
import { grid, panel } from "../parts/widgets.js";

/** @import { Dice, StatsAnswer } from "../core/types.js" */

/** @param {Dice} dice */
function spreadOf({ spread }) {
  const most = Math.max(...spread.map(({ rolled }) => rolled));
  const rows = spread.map(({ natural, rolled, expected }) => [
    natural,
    [h("i.bar", { vars: { "--share": rolled / most } }), rolled],
    expected.toFixed(1),
  ]);
  return grid("The dice", [["Roll", "Rolled", "Fair dice would average"], ...rows]);
}

/** @param {StatsAnswer} stats */
function show({ tables, footnote, dice }) {
  if (!tables.length) return h("p.hint", "Nothing has been resolved, rolled or damaged yet.");
  return [
    tables.map((rows) => grid(`By ${rows[0][0]}`, rows)),
    footnote && h("p.hint", footnote),
    dice && dice.rolls > 0 && spreadOf(dice),
  ];
}

/** @param {string | undefined} session */
export const statistics = (session) =>
  panel("statistics", "Statistics", loaded(resource("stats", { session }), show));
