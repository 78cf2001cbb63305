// Receipts. Each pins the history up to one entry, and is the same for every seat.

import { h } from "../core/dom.js";
import { panel } from "../parts/widgets.js";

/** @import { Page, Session } from "../core/types.js" */

/** @param {Page} page */
export const receiptLine = ({ receipt }) =>
  receipt && h("p.receipt", `Receipt of session ${receipt.session}: `, h("code", receipt.receipt));

/** @param {Page} page */
export function latestReceipt(page) {
  const advice =
    "Players' pages keep it. Anyone who has it can later check that the history is unchanged.";
  return (
    page.receipt && panel("ended", "The session is over", receiptLine(page), h("p.hint", advice))
  );
}

/** @param {Session[]} sessions */
export function receiptList(sessions) {
  const rows = sessions.map(({ number, title, date, receipt }) =>
    h(
      "li",
      { key: number },
      h(
        "p",
        h("b", `Session ${number}`),
        title && [" · ", h("bdi", title)],
        date && h("small", ` ${date}`),
      ),
      receipt ? h("p.receipt", h("code", receipt)) : h("p.hint", "It gets one when it ends."),
    ),
  );
  return rows.length
    ? h("ul.matters", rows.reverse())
    : h("p.hint", "Each session gets one when it ends.");
}
