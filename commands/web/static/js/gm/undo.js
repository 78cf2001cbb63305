// What was last recorded, beside Undo and Redo.

import { h } from "../core/dom.js";
import { reason, words } from "../core/notation.js";
import { isBusy, sendOnce } from "../core/outbox.js";
import { change, discard, draft, drawAndFocus } from "../core/state.js";
import { button, form, problemAlert, sender, submitButton, textField } from "../parts/widgets.js";

/** @import { LastAction, Page } from "../core/types.js" */

const heldUndo = () =>
  draft("undo", { reason: "", action: /** @type {LastAction | null} */ (null), problem: "" }, [
    "reason",
    "action",
  ]);

/** @param {LastAction} action */
function askForReason(action) {
  change(heldUndo(), { action, problem: "" });
  drawAndFocus("undo-reason");
}

/**
 * Draw the box for a reason. It stays with its action, whatever arrives meanwhile.
 * @param {LastAction} action
 * @param {LastAction | null} latest
 */
function reasonForm(action, latest) {
  const held = heldUndo();
  const isOvertaken = action.last !== latest?.last;
  const submit = () => {
    if (isOvertaken) return;
    if (!reason(held.reason)) return change(held, { problem: "Say why it is undone." });
    return sendOnce(words(action.line, reason(held.reason)), () => discard("undo"), {
      refused: ({ plain }) => change(held, { problem: plain }),
    });
  };
  const cancel = () => {
    change(held, { action: null });
    discard("undo");
  };
  const problem = isOvertaken
    ? "Something else has been recorded since, and only the last thing can be undone."
    : held.problem;
  return h(
    "div.undoing",
    h("p.hint", `The table has seen this, so the log will say why it was undone: ${action.told}`),
    form(
      "inline",
      submit,
      textField("Reason for the undo", held, "reason", { id: "undo-reason" }),
      submitButton("Undo", isOvertaken || isBusy(), "primary"),
      button("Cancel", cancel),
    ),
    problemAlert(problem),
  );
}

/** @param {Page} page */
export function lastRecorded({ last_action: latest, can_redo: canRedo }) {
  const { action } = heldUndo();
  if (action) return reasonForm(action, latest);
  const style = { class: "quiet" };
  const undo =
    latest &&
    (latest.needs_reason
      ? button("Undo", () => askForReason(latest), style)
      : sender("Undo", latest.line, style));
  return (
    (latest || canRedo) &&
    h(
      "div.last-recorded",
      h("p", { title: latest?.told }, latest?.told),
      undo,
      canRedo && sender("Redo", "redo", style),
    )
  );
}
