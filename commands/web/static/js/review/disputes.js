// Disputes: raising one, listing them, and the GM's verdict.

import { h } from "../core/dom.js";
import { linkTo } from "../core/navigation.js";
import { reason } from "../core/notation.js";
import { isBusy, sendOnce } from "../core/outbox.js";
import { change, discard, draft, drawNow } from "../core/state.js";
import { button, form, submitButton, textField } from "../parts/widgets.js";

/** @import { Dispute, Table } from "../core/types.js" */
/** @typedef {{text: string, problem: string}} Statement */

const objection = () => draft("dispute", { about: "", text: "", problem: "" });

/**
 * @param {string} name Of the draft.
 * @param {Statement} held
 * @param {string} start The line, as far as its text.
 * @param {string} missing What to say if there is no text.
 */
function sendWithText(name, held, start, missing) {
  const text = reason(held.text);
  change(held, { problem: text ? "" : missing });
  if (!text) return;
  sendOnce(`${start} ${text}`, () => discard(name), {
    anyTurn: true,
    refused: ({ plain }) => change(held, { problem: plain }),
  });
}

/** @param {Statement} held */
const problemOf = ({ problem }) =>
  h("div.outcome", { role: "alert" }, problem && h("p.problem", problem));

/**
 * @param {string} about An entry's number or a Round's address.
 * @param {string} named
 */
export function disputeButton(about, named) {
  const held = objection();
  const isOpen = held.about === about;
  const toggle = () => {
    change(held, { about: isOpen ? "" : about, problem: "" });
    drawNow();
    document.getElementById("objection")?.focus();
  };
  const attributes = { "aria-label": `Dispute ${named}`, "aria-expanded": isOpen };
  return button("Dispute", toggle, { class: "quiet", ...attributes });
}

/**
 * Draw the form for a dispute, once its button has been pressed.
 * @param {string} about
 */
export function disputeForm(about) {
  const held = objection();
  if (held.about !== about) return null;
  const raise = () => sendWithText("dispute", held, `dispute ${about}`, "Say what is wrong.");
  return h(
    "div.objection",
    form(
      "inline",
      raise,
      textField("What is wrong?", held, "text", { id: "objection" }),
      submitButton("Raise dispute", isBusy()),
    ),
    problemOf(held),
    h("p.hint", "Everyone at the table can read a dispute, so leave secrets out of it."),
  );
}

/** @param {number} number */
function verdictForm(number) {
  const name = `settle ${number}`;
  const held = draft(name, { text: "", problem: "" });
  /** @type {(text: string, verdict: string) => HTMLElement} */
  const give = (text, verdict) =>
    button(text, () => sendWithText(name, held, `${name} ${verdict}`, "Say what you found."), {
      off: isBusy(),
    });
  return [
    h(
      "div.inline",
      textField("Your finding", held, "text"),
      give("Uphold", "upheld"),
      give("Reject", "rejected"),
    ),
    problemOf(held),
  ];
}

/**
 * @param {Table} table
 * @param {Dispute} dispute
 * @param {{tucked?: boolean, linked?: boolean}} [how]
 */
export function disputeRow(table, dispute, { tucked = false, linked = true } = {}) {
  const { dispute: number, about, author, text, verdict, undone } = dispute;
  const isOpen = table.open_disputes.includes(number);
  const named = about.includes(".") ? `Round ${about}` : `entry ${about}`;
  const settling = isOpen && table.viewer === "gm" && verdictForm(number);
  return h(
    "li.dispute",
    { key: number, class: undone ? "struck" : null },
    h(
      "p.who",
      h("b", h("bdi", author === "gm" ? "The GM" : author)),
      " disputes ",
      linked ? linkTo(named, "review", { at: about }) : named,
      h("span.badge", { class: isOpen ? "turn" : null }, undone ? "undone" : (verdict ?? "open")),
    ),
    h("p.said", h("q", text)),
    dispute.verdict_text && h("p.hint", "The GM found: ", h("q", dispute.verdict_text)),
    settling && tucked ? h("details.tucked", h("summary", "Settle it"), settling) : settling,
  );
}
