// Disputes: raising one, listing them, and the GM's verdict.

import { replayLink } from "../codex/links.js";
import { h } from "../core/dom.js";
import { quote, reason, words } from "../core/notation.js";
import { isBusy, sendOnce } from "../core/outbox.js";
import { loaded } from "../core/resource.js";
import { change, discard, draft, drawAndFocus } from "../core/state.js";
import { button, form, problemAlert, submitButton, textField } from "../parts/widgets.js";
import { amendButton, amendmentOf, effect, whatIfOf } from "./effect.js";

/** @import { Dispute, Table } from "../core/types.js" */
/** @typedef {{text: string, problem: string}} Statement */

const objection = () =>
  draft("dispute", { about: "", text: "", problem: "", whatIf: /** @type {string[]} */ ([]) }, [
    "about",
    "text",
    "whatIf",
  ]);

/** @param {number} dispute */
export const findingOn = (dispute) =>
  draft(`settle ${dispute}`, { text: "", problem: "" }, ["text"]);

/**
 * @param {string} name Of the draft.
 * @param {Statement} held
 * @param {(text: string) => string} line
 * @param {string} missing What to say if there is no text.
 */
function sendWithText(name, held, line, missing) {
  const text = reason(held.text);
  change(held, { problem: text ? "" : missing });
  if (!text) return;
  sendOnce(line(text), () => discard(name), {
    anyTurn: true,
    refused: ({ plain }) => change(held, { problem: plain }),
  });
}

/**
 * @param {string} about An entry's number or a Round's address. Without one, the form is closed.
 * @param {string[]} [whatIf] The lines to attach.
 */
export function openDispute(about, whatIf = []) {
  change(objection(), { about, whatIf, problem: "" });
  drawAndFocus("objection");
}

/**
 * @param {string} about
 * @param {string} named
 */
export function disputeButton(about, named) {
  const isOpen = objection().about === about;
  const toggle = () => openDispute(isOpen ? "" : about);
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
  const attached = held.whatIf.length > 0 && ["whatif", ...held.whatIf.map(quote)];
  /** @param {string} text */
  const line = (text) => words("dispute", about, text, attached);
  const raise = () => sendWithText("dispute", held, line, "Say what is wrong.");
  return h(
    "div.objection",
    form(
      "inline",
      raise,
      textField("What is wrong?", held, "text", { id: "objection" }),
      submitButton("Raise dispute", isBusy()),
    ),
    problemAlert(held.problem),
    h("p.hint", "Everyone at the table can read a dispute, so leave secrets out of it."),
    attached && h("p.hint", "Your what-if goes with it, for the GM alone to read."),
  );
}

/**
 * Draw the what-if that came with a dispute, which the GM can accept as it is.
 * @param {Table} table
 * @param {Dispute} dispute
 */
function attachedWhatIf({ viewer }, { dispute, about, whatif }) {
  const answer = whatIfOf(about, whatif);
  const how = { upholds: dispute, finding: findingOn(dispute).text };
  return h(
    "div.attached",
    loaded(answer, effect),
    viewer === "gm" && [
      amendButton("Accept this what-if", about, answer.data, how),
      problemAlert(amendmentOf(about).problem),
    ],
  );
}

/** @param {number} number */
function verdictForm(number) {
  const [name, held] = [`settle ${number}`, findingOn(number)];
  /** @type {(label: string, verdict: string) => HTMLElement} */
  const give = (label, verdict) => {
    /** @param {string} text */
    const line = (text) => `${name} ${verdict} ${text}`;
    return button(label, () => sendWithText(name, held, line, "Say what you found."), {
      off: isBusy(),
    });
  };
  return [
    h(
      "div.inline",
      textField("Your finding", held, "text"),
      give("Uphold", "upheld"),
      give("Reject", "rejected"),
    ),
    problemAlert(held.problem),
  ];
}

/**
 * @param {Table} table
 * @param {Dispute} dispute
 * @param {{tucked?: boolean, linked?: boolean}} [how]
 */
export function disputeRow(table, dispute, { tucked = false, linked = true } = {}) {
  const { dispute: number, about, about_text: named, author, text, verdict, undone } = dispute;
  const isOpen = table.open_disputes.includes(number);
  const settling = isOpen && table.viewer === "gm" && verdictForm(number);
  return h(
    "li.dispute",
    { key: number, class: undone ? "struck" : null },
    h(
      "p",
      h("b", h("bdi", author === "gm" ? "The GM" : author)),
      " disputes ",
      linked ? replayLink(named, about) : named,
      h("span.badge", { class: isOpen ? "turn" : null }, undone ? "undone" : (verdict ?? "open")),
    ),
    h("p.said", h("q", text)),
    dispute.verdict_text && h("p.hint", "The GM found: ", h("q", dispute.verdict_text)),
    isOpen && dispute.whatif.length > 0 && attachedWhatIf(table, dispute),
    settling && tucked ? h("details.tucked", h("summary", "Settle it"), settling) : settling,
  );
}
