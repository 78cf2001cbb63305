// Supposing that an entry or a Round had been otherwise. The answer follows the form as it changes.

import { h } from "../core/dom.js";
import { afterDraw, change, discard, draft } from "../core/state.js";
import { clearForm, serverForm } from "../forms/form.js";
import { lastRecorded } from "../gm/undo.js";
import { button, chip, panel } from "../parts/widgets.js";
import { findingOn, openDispute } from "./disputes.js";
import { amendButton, amendmentOf, effect, whatIfOf } from "./effect.js";

/** @import { Page, Table, WhatIfAnswer } from "../core/types.js" */
/** @import { Replay } from "./replay.js" */

/**
 * @typedef {object} Supposing
 * @property {string | null} way The form that is open.
 * @property {string[]} kept The lines of the forms before it.
 * @property {WhatIfAnswer | null} shown The latest answer, which stays up until the next one comes.
 */

const MOST_IN_VIEW = 4; // ways to suppose; the others fold away

/**
 * Draw the GM's buttons. With a dispute open, the amendment can uphold it.
 * @param {Table} table
 * @param {Replay} replay
 * @param {WhatIfAnswer | null} answer
 * @param {() => void} then
 */
function amending(table, { address: at, disputes }, answer, then) {
  const open = disputes.filter(({ dispute }) => table.open_disputes.includes(dispute));
  return [
    amendButton(open.length ? "Only amend" : "Amend the record", at, answer, { then }),
    open.map(({ dispute, text }) =>
      amendButton(open.length > 1 ? `Uphold “${text}” and amend` : "Uphold and amend", at, answer, {
        upholds: dispute,
        finding: findingOn(dispute).text,
        then,
      }),
    ),
  ];
}

/**
 * @param {Page} page
 * @param {Replay} replay
 * @param {boolean} focus
 */
export function whatIf(page, replay, focus) {
  const { table } = page;
  const { address: at, ways } = replay;
  const [slot, isGm, amendment] = [`whatif ${at}`, table.viewer === "gm", amendmentOf(at)];
  const first = ways.find(({ form }) => form !== "none")?.form ?? null; // that one takes a tap
  const held = draft(slot, /** @type {Supposing} */ ({ way: first, kept: [], shown: null }));
  const way = ways.find(({ form }) => form === held.way);
  const form = way && serverForm(way.form, { slot, at, values: way.values, focus });
  const lines = [...held.kept, ...(form?.lines ?? [])];
  const answer = lines.length ? whatIfOf(at, lines) : null;
  const shown = answer && !answer.error && (answer.data ?? held.shown);
  const current = (form?.isCurrent !== false && answer?.data) || null;
  afterDraw(() => Object.assign(held, { shown }));

  /** @type {(way: string | null, kept: string[]) => void} */
  const open = (way, kept) => {
    clearForm(slot);
    change(held, { way, kept });
  };
  /** @param {string} way */
  const pick = (way) => {
    discard(`amendment ${at}`);
    open(way, way === "none" ? [] : held.kept);
  };
  const startAgain = () => open(null, []);
  const chips = ways.map((each) => chip(each.title, each === way, () => pick(each.form)));
  return panel(
    "what-if",
    isGm ? "Correct it, or ask what if" : "What if",
    h("div.row", { role: "group", "aria-label": "Suppose" }, chips.slice(0, MOST_IN_VIEW)),
    chips.length > MOST_IN_VIEW &&
      h("details.tucked", h("summary", "Something else"), h("div.row", chips.slice(MOST_IN_VIEW))),
    form?.body,
    h(
      "div.imagined",
      { role: "status", "aria-busy": lines.length > 0 && !current && !answer?.error },
      answer?.error && h("p.problem", answer.error),
      shown && effect(shown),
    ),
    h(
      "div.row",
      shown &&
        way &&
        way.form !== "none" &&
        button("Suppose something more", () => open(null, lines), { off: !current }),
      held.kept.length > 0 && button("Start again", startAgain),
    ),
    shown &&
      h(
        "div.actions",
        isGm
          ? amending(table, replay, current, startAgain)
          : button("Attach it to a dispute", () => openDispute(at, shown.lines), { off: !current }),
      ),
    amendment.problem && h("p.problem", { role: "alert" }, amendment.problem),
    amendment.entry === table.entry && [h("p.good", amendment.told), lastRecorded(page)],
  );
}
