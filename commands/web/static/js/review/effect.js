// What a what-if comes to: then, since and today. The GM can record it, and uphold a dispute by it.

import { announce, h } from "../core/dom.js";
import { reason } from "../core/notation.js";
import { isBusy, sendOnce } from "../core/outbox.js";
import { resource } from "../core/resource.js";
import { change, draft, state } from "../core/state.js";
import { byPhase } from "../parts/results.js";
import { button } from "../parts/widgets.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { Drawn, WhatIfAnswer } from "../core/types.js" */

const NO_CHANGE = "Nothing changes.";
const USUAL_FINDING = "The what-if is accepted.";

/**
 * @param {string} at
 * @param {string[]} lines
 * @returns {Resource<WhatIfAnswer>}
 */
export const whatIfOf = (at, lines) => resource("whatif", {}, { body: { at, lines } });

/**
 * @param {string} title
 * @param {Drawn[]} parts
 */
const part = (title, parts) =>
  parts.length > 0 &&
  h(
    "div",
    { key: title },
    h("h3", title),
    parts.map((each) => h("p", each)),
  );

/** @param {WhatIfAnswer} answer */
export function effect(answer) {
  const { supposed, results, happenings, since, today, left_over: leftOver, notes } = answer;
  const changed = results
    .filter(({ real, imagined }) => real !== imagined)
    .map(({ what, real, imagined }) => [
      !what.startsWith("Entry ") && h("b", `${what.replace(/^\d+: /, "")}: `),
      h("mark", imagined ?? "none"),
      h("small", ` in place of: ${real ?? "none"}`),
    ]);
  return h(
    "div.effect",
    part("Suppose", supposed),
    part("Then", changed.length ? changed : ["The results are the same."]),
    happenings.some(({ sums }) => sums.length) &&
      h("details.tucked", h("summary", "Why?"), byPhase(happenings, { depth: "rules" })),
    part("Since", since),
    part("Today", [...(today.length ? today : [NO_CHANGE]), ...leftOver]),
    notes.map((note) => h("p.hint", note)),
  );
}

/**
 * Return what came of the last amendment of an entry or a Round from this page.
 * @param {string} at
 */
export const amendmentOf = (at) => draft(`amendment ${at}`, { told: "", entry: 0, problem: "" });

/**
 * Draw a button that records a what-if. It is off until the answer is to what is on show.
 * @param {string} text
 * @param {string} at
 * @param {WhatIfAnswer | null} answer
 * @param {{upholds?: number, finding?: string, then?: () => void}} [how]
 */
export function amendButton(text, at, answer, { upholds, finding = "", then } = {}) {
  const held = amendmentOf(at);
  const verdict = upholds
    ? [`settle ${upholds} upheld ${reason(finding) || reason(USUAL_FINDING)}`]
    : [];
  /** @param {WhatIfAnswer} answer */
  const record = ({ amendments, today, turn }) =>
    sendOnce(
      [...amendments, ...verdict],
      () => {
        const told = [upholds ? "Upheld and amended." : "Amended.", ...today].join(" ");
        change(held, { told, entry: state.page?.table.entry, problem: "" });
        announce(told);
        then?.();
      },
      { turn, refused: ({ plain }) => change(held, { problem: plain }) },
    );
  return button(text, () => answer && record(answer), {
    off: !answer?.amendments.length || isBusy(),
    class: "primary",
  });
}
