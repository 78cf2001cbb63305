// What came of a Round, a try or a roll: Phase by Phase, with the terms of each sum.

import { h } from "../core/dom.js";
import { linkTo } from "../core/navigation.js";
import { signed } from "../core/notation.js";
import { sentences } from "./lines.js";
import { panel } from "./widgets.js";

/** @import { Happening, Page, Sum, SumRow } from "../core/types.js" */

const LONGEST_STAGGER = 6; // Phases that the shared screen brings in at its full pace

/** @param {SumRow} term */
function term({ label, value, source, is_subtotal: isSubtotal, is_discarded: isDiscarded }) {
  if (isDiscarded) return h("li.discarded", `${label}: ${source}`);
  if (isSubtotal) return h("li.total", h("b", `= ${value}`), " ", source);
  const isAmount = label === "Damage" || label === "Healing";
  const figure = isAmount ? `${label} ${value}${source ? ":" : ""}` : signed(value);
  return h("li", h("b", figure), " ", source);
}

/**
 * Split a sum's terms after each total, so that the two sides of a contest stand apart.
 * @param {SumRow[]} terms
 */
function sides(terms) {
  /** @type {SumRow[][]} */
  const all = [[]];
  for (const each of terms) {
    if (!each.is_total) all[all.length - 1].push(each);
    if (each.is_total || each.is_subtotal) all.push([]);
  }
  return all.filter((side) => side.length);
}

/** @param {Sum} sum */
function sum({ heading, success, rows, verdict }) {
  const total = rows.find((row) => row.is_total);
  return h(
    "div.sum",
    { class: success ? "good" : "bad" },
    h("p.action", heading),
    total &&
      h("p.verdict", h("b", `${total.label} ${total.value}`), " · ", verdict ?? total.source),
    sides(rows).map((side) => h("ul.terms", side.map(term))),
  );
}

/**
 * @param {Happening} happening
 * @param {boolean} inFull Even what nothing opposed is shown as its sum.
 */
function happening({ sums, lines, secret }, inFull) {
  const isWorked = sums.some((each) => inFull || !each.unopposed);
  return [
    isWorked && secret && h("p", h("span.badge", "secret")),
    isWorked ? sums.map(sum) : sentences(lines),
  ];
}

/**
 * @param {Happening[]} happenings
 * @param {{key?: string | number, inFull?: boolean}} [how]
 */
export function byPhase(happenings, { key, inFull = false } = {}) {
  /** @type {Happening[][]} */
  const phases = [];
  for (const each of happenings) {
    if (phases[phases.length - 1]?.[0].phase !== each.phase) phases.push([]);
    phases[phases.length - 1].push(each);
  }
  const rows = phases.map((all, place) =>
    h(
      "li",
      { vars: { "--place": place * Math.min(1, LONGEST_STAGGER / phases.length) } },
      all[0].phase !== null && h("p.phase", h("span.caption", "Phase"), " ", h("b", all[0].phase)),
      h(
        "div.happenings",
        all.map((each) => happening(each, inFull)),
      ),
    ),
  );
  return h("ol.phases", { key }, rows);
}

/** @param {Page} page */
export function results({ results: latest, table }) {
  if (!latest || table.hand?.revealed) return null;
  const at = latest.address ?? String(latest.entry);
  return panel(
    "results",
    latest.title,
    byPhase(latest.happenings, { key: latest.entry }),
    h("p", linkTo("Replay it", "review", { at })),
  );
}
