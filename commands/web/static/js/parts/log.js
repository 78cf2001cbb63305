// The log, newest first, with disputes raised and settled in place.

import { h } from "../dom.js";
import { reason } from "../notation.js";
import { isBusy, sendOnce } from "../outbox.js";
import { loadEarlier } from "../refresh.js";
import { change, discard, draft, state } from "../state.js";
import { button, form, panel, sender, submitButton, textField } from "./widgets.js";

function disputeForm(number, objection) {
  const text = reason(objection.text);
  const submit = () => text && sendOnce(`dispute ${number} ${text}`, () => discard("dispute"));
  return form(
    "inline",
    submit,
    textField("What is wrong?", objection, "text", { id: "objection" }),
    submitButton("Raise dispute", !text || isBusy()),
  );
}

function settleForm(number) {
  const name = `settle ${number}`;
  const finding = draft(name, { text: "" });
  const text = reason(finding.text);
  const options = { off: !text, then: () => discard(name) };
  return h(
    "div.inline",
    textField("Your finding", finding, "text"),
    sender("Uphold", `${name} upheld ${text}`, options),
    sender("Reject", `${name} rejected ${text}`, options),
  );
}

function entryRow(table, { entry, brief, author, struck_by }) {
  const objection = draft("dispute", { entry: null, text: "" });
  const disputing = objection.entry === entry;
  const toggle = () => {
    change(objection, { entry: disputing ? null : entry });
    document.getElementById("objection")?.focus();
  };
  const marks = [
    author && author !== "gm" && `sent by ${author}`,
    struck_by && `undone by ${struck_by}`,
  ];
  const mark = marks.filter(Boolean).join(", ");
  return h(
    "li",
    { key: entry, class: struck_by ? "struck" : null },
    h("span.number", entry),
    h(
      "div.told",
      brief.map((line) => h("p", line)),
      mark && h("small", mark),
    ),
    table.viewer !== "public" &&
      button("Dispute", toggle, {
        class: "quiet",
        "aria-label": `Dispute entry ${entry}`,
        "aria-expanded": disputing,
      }),
    disputing && disputeForm(entry, objection),
    table.viewer === "gm" && table.open_disputes.includes(entry) && settleForm(entry),
  );
}

export function log(table, { last = Infinity, above } = {}) {
  const told = state.log.filter((entry) => !entry.passed_over);
  const entries = told.slice(-last).reverse();
  const open = table.open_disputes;
  return panel(
    "log",
    ["Log ", open.length > 0 && h("span.badge.turn", `open disputes: ${open.join(", ")}`)],
    above,
    h(
      "ol.entries",
      entries.map((entry) => entryRow(table, entry)),
      last === Infinity &&
        state.log[0]?.entry > 1 &&
        h(
          "li.earlier",
          button("Earlier entries", () => loadEarlier().catch(() => {})),
        ),
    ),
  );
}
