// What an Actor has and is under, beside its pools; and the campaign's clocks.

import { h } from "../core/dom.js";
import { signed } from "../core/notation.js";

const LONGEST_DIAL = 12;

const figure = (number) => number.toLocaleString("en");
export const secrecy = ({ secret }) => (secret ? " (secret)" : "");

function amount({ value, maximum }) {
  return maximum === null ? figure(value) : `${figure(value)} of ${figure(maximum)}`;
}

const counter = (each) => [h("bdi", each.name), " ", h("b", amount(each)), secrecy(each)];

const item = (each) => [
  h("bdi", each.name),
  each.quantity > 1 && [" ", h("b", `×${figure(each.quantity)}`)],
  each.bonuses.map(({ name, value }) => ` · ${name} ${signed(value)}`),
  each.armor > 0 && ` · armor ${each.armor}`,
  each.broken && " (broken)",
  secrecy(each),
];

/** A sheet that the seat may not see has only its conditions, and what is aimed at it. */
export function holdings(actor, { withItems = false } = {}) {
  const { conditions, adjustments = [], aimed_at_them: aimed = [], counters = [] } = actor;
  const states = [
    ...conditions.map(({ description }) => description),
    ...adjustments.map(({ name, change, until }) => `${name} ${signed(change)} this ${until}`),
    ...aimed.map(({ card, by }) => `${card}, by ${by.join(", ")}`),
  ];
  const rows = [
    ...states.map((text) => h("li.state", text)),
    ...counters.map((each) => h("li", counter(each))),
    ...(withItems ? (actor.items ?? []) : []).map((each) => h("li", item(each))),
  ];
  return rows.length > 0 && h("ul.holdings", { "aria-label": `${actor.name} has` }, rows);
}

function dial({ value, maximum }) {
  if (maximum > LONGEST_DIAL) return null;
  const segment = (_, at) => h("i.token", { class: at < value ? "available" : "spent" });
  return h("span.tokens", { "aria-hidden": true }, Array.from({ length: maximum }, segment));
}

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
