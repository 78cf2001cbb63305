// The History tab: the recap, statistics, downloads and receipts.

import { section } from "../core/boundary.js";
import { h } from "../core/dom.js";
import { loaded, resource } from "../core/resource.js";
import { draft } from "../core/state.js";
import { fold } from "../parts/fold.js";
import { sentences } from "../parts/lines.js";
import { sessionPicker, sessions } from "../parts/sessions.js";
import { panel, toggle } from "../parts/widgets.js";
import { hasAlarm, receiptStatus } from "../player/receipt-check.js";
import { downloads } from "./downloads.js";
import { receiptList } from "./receipts.js";
import { statistics } from "./statistics.js";

/** @import { Page, PageRecap, Tab } from "../core/types.js" */

/**
 * @param {Page} page
 * @param {string | undefined} session
 */
function recap({ table }, session) {
  const held = draft("recap", { full: false, secrets: false });
  /** @param {PageRecap} answer */
  const show = ({ heading, byline, lines, left_out: leftOut }) =>
    panel(
      "recap",
      h("bdi", heading),
      h("p.hint", byline),
      h("div.prose", sentences(lines)),
      h(
        "div.row",
        (leftOut > 0 || held.full) && toggle("In full", held, "full"),
        table.viewer === "gm" && toggle("With your secrets", held, "secrets"),
      ),
    );
  return loaded(resource("page/recap", { session, ...held }), show);
}

/** @param {Page} page */
const proofs = (page) => [
  section("The witness", () => receiptStatus(page)),
  panel("receipts", "Receipts", loaded(resource("sessions"), receiptList)),
];

/** @type {Tab} */
export const historyTab = {
  name: "history",
  label: "History",
  draw(page, { session }) {
    const hasBegun = sessions().data?.length !== 0;
    const notYet = () => panel("recap", "Recap", h("p.hint", "No session has begun yet."));
    return [
      sessionPicker("The whole campaign"),
      h(
        "div.column",
        { key: "read" },
        section("The recap", () => (hasBegun ? sessions().data && recap(page, session) : notYet())),
        section("The statistics", () => statistics(session)),
      ),
      h(
        "div.column",
        { key: "kept" },
        section("The downloads", () => downloads(session)),
        section("The receipts", () => fold("Receipts and proof", hasAlarm(), () => proofs(page))),
      ),
    ];
  },
};
