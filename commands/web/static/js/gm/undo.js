// Undoing the last entry.

import { h } from "../core/dom.js";
import { reason, words } from "../core/notation.js";
import { isBusy, sendOnce } from "../core/outbox.js";
import { change, discard, draft } from "../core/state.js";
import { button, form, submitButton, textField } from "../parts/widgets.js";

/** @import { Table } from "../core/types.js" */

/**
 * Draw the undo control.
 * Once a reason is begun, the undo stays with that entry, whatever arrives meanwhile.
 * @param {Table} table
 */
export function undo({ last_standing: latest }) {
  const held = draft("undo", { reason: "", entry: latest, problem: "" });
  if (!held.reason) Object.assign(held, { entry: latest });
  const { entry } = held;
  const isOvertaken = entry !== latest;
  const submit = () =>
    isOvertaken ||
    sendOnce(words("undo", entry, reason(held.reason)), () => discard("undo"), {
      refused: ({ plain }) => change(held, { problem: plain }),
    });
  if (latest <= 1) return null;
  return [
    form(
      "inline",
      submit,
      textField("Reason for an undo", held, "reason"),
      submitButton(`Undo ${entry}`, isOvertaken || isBusy()),
    ),
    h(
      "div.outcome",
      { role: "status" },
      isOvertaken && [
        h("p.problem", `The last entry is now ${latest}, and only the last can be undone.`),
        button(`Give this reason for ${latest}`, () =>
          change(held, { entry: latest, problem: "" }),
        ),
      ],
      !isOvertaken && held.problem && h("p.problem", held.problem),
    ),
  ];
}
