// How a Round would have come out otherwise. Nothing is recorded, unless the GM then amends it.

import { h } from "../core/dom.js";
import { isBusy, sendOnce } from "../core/outbox.js";
import { loaded, resource } from "../core/resource.js";
import { change, discard, draft } from "../core/state.js";
import { serverForm } from "../forms/form.js";
import { button, grid, panel } from "../parts/widgets.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { Page } from "../core/types.js" */

/**
 * @typedef {object} WhatIf
 * @property {string[]} lines As the ledger writes them.
 * @property {boolean} changed
 * @property {{what: string, real: string | null, imagined: string | null}[]} results
 * @property {string[]} notes
 * @property {string[]} amendments The lines that would make it so.
 * @property {boolean} complete Without it, the amendments may not be recorded yet.
 */

/**
 * @param {string} name
 * @param {string[]} amendments
 */
function amending(name, amendments) {
  const held = draft(`${name} amended`, { problem: "" });
  const amend = () =>
    sendOnce(amendments, () => discard(name), {
      refused: ({ plain }) => change(held, { problem: plain }),
    });
  return [
    h(
      "p.hint",
      "To make it so, these corrections are added to the record. The Round stays as it was played.",
    ),
    h(
      "ul.supposed",
      amendments.map((line) => h("li", h("code", line))),
    ),
    button("Amend the record", amend, { off: isBusy() }),
    held.problem && h("p.problem", { role: "alert" }, held.problem),
  ];
}

/** @param {WhatIf} imagined */
function comparison({ changed, results, notes }) {
  const rows = results.map(({ what, real, imagined }) => [
    what,
    real ?? "–",
    real === imagined ? h("span.hint", "the same") : h("mark", imagined ?? "–"),
  ]);
  return [
    h("p", h("b", changed ? "It would have come out differently." : "Nothing would have changed.")),
    grid("As played, and what if", [["Result", "As played", "What if"], ...rows]),
    notes.map((note) => h("p.hint", note)),
  ];
}

/**
 * @param {Page} page
 * @param {string} at
 */
export function whatIf({ table }, at) {
  const name = `whatif ${at}`;
  /** @type {{lines: string[]}} */
  const held = draft(name, { lines: [] });
  const { lines } = held;
  /** @type {Resource<WhatIf> | null} */
  const answer = lines.length ? resource("whatif", {}, { body: { at, lines } }) : null;
  /** @type {(line: string, place: number) => HTMLElement} */
  const supposed = (line, place) =>
    h(
      "li",
      h("code", answer?.data?.lines[place] ?? line),
      button("Remove", () => change(held, { lines: lines.filter((_, at) => at !== place) }), {
        class: "quiet",
        "aria-label": `Remove ${line}`,
      }),
    );
  /** @param {WhatIf} imagined */
  const show = (imagined) => [
    comparison(imagined),
    table.viewer === "gm" &&
      imagined.complete &&
      imagined.amendments.length > 0 &&
      amending(name, imagined.amendments),
  ];
  /** @param {string[]} more */
  const instead = (more) => change(held, { lines: [...lines, ...more] });
  return panel(
    "what-if",
    "What if",
    answer && [
      h("ul.supposed", lines.map(supposed)),
      h("div.imagined", { role: "status" }, loaded(answer, show)),
    ],
    serverForm("whatif", {
      slot: name,
      at,
      instead,
      verb: lines.length ? "Suppose this too" : "Suppose it",
    }).body,
  );
}
