// Undoing the last action, and redoing it.

import { h } from "../core/dom.js";
import { reason, words } from "../core/notation.js";
import { isBusy, sendOnce } from "../core/outbox.js";
import { change, discard, draft } from "../core/state.js";
import { button, form, sender, submitButton, textField } from "../parts/widgets.js";

/** @import { LastAction, Page } from "../core/types.js" */

/** @param {LastAction} action */
const numbers = ({ first, last }) => (first === last ? `${last}` : `${first}–${last}`);

/**
 * Draw the controls for undo and redo.
 * Once a reason is begun, the undo stays with that action, whatever arrives meanwhile.
 * @param {Page} page
 */
export function undo({ last_action: latest, can_redo: canRedo }) {
  const redo = canRedo && sender("Redo", "redo");
  if (!latest) return redo;
  const held = draft("undo", { reason: "", action: latest, problem: "" });
  if (!held.reason) Object.assign(held, { action: latest });
  const { action } = held;
  const isOvertaken = action.last !== latest.last;
  const submit = () =>
    isOvertaken ||
    sendOnce(words(action.line, reason(held.reason)), () => discard("undo"), {
      refused: ({ plain }) => change(held, { problem: plain }),
    });
  return [
    form(
      "inline",
      submit,
      textField("Reason for an undo", held, "reason"),
      submitButton(`Undo ${numbers(action)}`, isOvertaken || isBusy()),
      redo,
    ),
    h("p.hint", `Undo takes back ${action.what}.`),
    h(
      "div.outcome",
      { role: "status" },
      isOvertaken && [
        h("p.problem", `The last entry is now ${latest.last}, and only the last can be undone.`),
        button(`Give this reason for ${numbers(latest)}`, () =>
          change(held, { action: latest, problem: "" }),
        ),
      ],
      !isOvertaken && held.problem && h("p.problem", held.problem),
    ),
  ];
}
