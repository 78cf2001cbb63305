// What an Actor has and is under, beside its pools; and the campaign's clocks.

import { h } from "../core/dom.js";
import { signed } from "../core/notation.js";

/** @import { AccountStatus, Actor, ItemStatus, Table } from "../core/types.js" */

const LONGEST_DIAL = 12;

/** @param {number} number */
const figure = (number) => number.toLocaleString("en");

/** @param {{secret?: boolean}} thing */
export const secrecy = ({ secret }) => (secret ? " (secret)" : "");

/** @param {AccountStatus} account */
function amount({ value, maximum }) {
  return maximum === null ? figure(value) : `${figure(value)} of ${figure(maximum)}`;
}

/** @param {AccountStatus} each */
export const counterText = (each) => [
  h("bdi", each.name),
  " ",
  h("b", amount(each)),
  secrecy(each),
];

/** @param {ItemStatus} each */
export const itemText = (each) => [
  h("bdi", each.name),
  each.quantity > 1 && [" ", h("b", `×${figure(each.quantity)}`)],
  each.bonuses?.map(({ name, value }) => ` · ${name} ${signed(value)}`),
  Boolean(each.armor) && ` · armor ${each.armor}`,
  each.broken && " (broken)",
  secrecy(each),
];

/** @param {Actor} actor */
export const aimedAt = ({ aimed_at_them: aimed = [] }) =>
  aimed.map(({ card, by }) => `${card}, by ${by.join(", ")}`);

/**
 * Draw an Actor's states and counters. An unseen sheet has only conditions, and what is aimed at it.
 * @param {Actor} actor
 */
export function holdings(actor, { withItems = false } = {}) {
  const { conditions, adjustments = [], counters = [] } = actor;
  const states = [
    ...conditions.map(({ description }) => description),
    ...adjustments.map(({ name, change, until }) => `${name} ${signed(change)} this ${until}`),
    ...aimedAt(actor),
  ];
  const rows = [
    ...states.map((text) => h("li.state", text)),
    ...counters.map((each) => h("li", counterText(each))),
    ...(withItems ? (actor.items ?? []) : []).map((each) => h("li", itemText(each))),
  ];
  return rows.length > 0 && h("ul.holdings", { "aria-label": `${actor.name} has` }, rows);
}

/** @param {AccountStatus} clock */
function dial({ value, maximum }) {
  if (maximum === null || maximum > LONGEST_DIAL) return null;
  /** @type {(_: unknown, at: number) => Node} */
  const segment = (_, at) => h("i.token", { class: at < value ? "available" : "spent" });
  return h("span.tokens", { "aria-hidden": true }, Array.from({ length: maximum }, segment));
}

/** @param {Table} table */
export function clocks(table) {
  const rows = table.clocks.map((clock) =>
    h(
      "li",
      { key: clock.name },
      h("b", h("bdi", clock.name)),
      dial(clock),
      h("span", amount(clock), secrecy(clock)),
      clock.value === clock.maximum && h("span.badge.out", "full"),
    ),
  );
  return rows.length > 0 && h("ul.clocks", { "aria-label": "Clocks" }, rows);
}
