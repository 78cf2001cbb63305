// What came of a Round, a try or a roll: Phase by Phase, with each sum in a sentence.

import { h } from "../core/dom.js";
import { linkTo } from "../core/navigation.js";
import { signed } from "../core/notation.js";
import { sentences } from "./lines.js";
import { panel } from "./widgets.js";

/** @import { Happening, Page, Sum, SumRow } from "../core/types.js" */
/** @typedef {"verdicts" | "terms" | "rules"} Depth How much of a sum is shown outside its fold. */

const LONGEST_STAGGER = 6; // Phases that the shared screen brings in at its full pace

/**
 * Draw one row of a sum: where its number comes from, and the number.
 * @param {SumRow} row
 * @param {boolean} isCited
 */
function term({ label, value, source, rule, ...row }, isCited) {
  const isAmount = label === "Damage" || label === "Healing";
  const isTotal = row.is_total || row.is_subtotal || isAmount;
  let words = source;
  if (row.is_total) words = label;
  else if (isAmount || row.is_discarded) words = `${label}: ${source}`;
  return h(
    "tr",
    { class: row.is_discarded ? "discarded" : isTotal ? "total" : null },
    h("th", { scope: "row" }, words, isCited && [" ", h("small.rule", rule)]),
    h("td", isTotal || row.is_discarded ? value : signed(value)),
  );
}

/**
 * @param {Sum} sum
 * @param {string} style Whether it went well for the reader.
 * @param {Depth} depth
 */
function sum({ heading, rows, verdict }, style, depth) {
  /** @param {boolean} isCited */
  const terms = (isCited) => {
    const drawn = rows.map((row) => term(row, isCited));
    return h("table.terms", h("tbody", drawn));
  };
  const question = depth === "terms" ? "Which rules?" : "Why?";
  return h(
    "div.sum",
    { class: style },
    h("p.action", heading),
    h("p.verdict", verdict),
    depth !== "verdicts" && terms(depth === "rules"),
    depth !== "rules" && h("details.why", h("summary", question), terms(true)),
  );
}

/**
 * @param {Happening} happening
 * @param {Depth} depth Past the verdicts, even what nothing opposed is shown as a sum.
 */
function happening({ sums, lines, secret }, depth) {
  if (!sums.some((each) => depth !== "verdicts" || !each.unopposed)) return sentences(lines);
  const [{ style = "plain" }] = lines;
  return [secret && h("p", h("span.badge", "secret")), sums.map((each) => sum(each, style, depth))];
}

/**
 * @param {Happening[]} happenings
 * @param {{key?: string | number, depth?: Depth}} [how]
 */
export function byPhase(happenings, { key, depth = "verdicts" } = {}) {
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
        all.map((each) => happening(each, depth)),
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
