// The latest Round, try or roll: Phase by Phase, with the terms of each sum.

import { h } from "../dom.js";
import { signed } from "../notation.js";
import { panel } from "./widgets.js";

export const sentences = (lines) => lines.map(({ text, style }) => h("p", { class: style }, text));

function sum({ heading, success, rows }) {
  const verdict = rows.findLast((row) => row.is_total);
  const terms = rows
    .filter((row) => row !== verdict)
    .map(({ value, source, label }) =>
      h(
        "li",
        h(
          "b",
          ["Damage", "Healing", "Total"].includes(label) ? `${label} ${value}:` : signed(value),
        ),
        " ",
        source,
      ),
    );
  return h(
    "div.sum",
    { class: success ? "good" : "bad" },
    h("p.action", heading),
    h("p.verdict", h("b", `${verdict.label} ${verdict.value}`), " · ", verdict.source),
    h("ul.terms", terms),
  );
}

function byPhase(happenings) {
  const phases = [];
  for (const happening of happenings) {
    if (phases.at(-1)?.phase !== happening.phase) phases.push({ phase: happening.phase, all: [] });
    phases.at(-1).all.push(happening);
  }
  return phases;
}

/** While new cards lie face up, the last Round's results would be taken for theirs. */
export function results({ results: latest, hand, brief }) {
  if (!latest || hand?.revealed) return null;
  const phases = byPhase(brief.happenings);
  const rows = phases.map(({ phase, all }, place) =>
    h(
      "li",
      { vars: { "--place": place * Math.min(1, 6 / phases.length) } },
      phase !== null && h("h3.phase", h("span.caption", "Phase"), " ", h("b", phase)),
      h(
        "div.happenings",
        all.map(({ sums, lines }) =>
          sums.some((each) => !each.unopposed) ? sums.map(sum) : sentences(lines),
        ),
      ),
    ),
  );
  const title = latest.address ? `Results of Round ${latest.address}` : "Latest result";
  return panel("results", title, h("ol.phases", { key: latest.entry }, rows));
}
