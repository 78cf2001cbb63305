// The Review tab: the disputes, the Rounds and the log, and from any of them a replay.

import { section } from "../core/boundary.js";
import { h } from "../core/dom.js";
import { go, linkTo } from "../core/navigation.js";
import { loaded, resource } from "../core/resource.js";
import { log } from "../parts/log.js";
import { dropdown, panel } from "../parts/widgets.js";
import { disputeRow } from "./disputes.js";
import { replaying } from "./stepping.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { Dispute, Tab, Table } from "../core/types.js" */
/** @typedef {{session: number, sessions: number, hands: {address: string, rounds: string[]}[]}} Rounds */

/** @param {Table} table */
function disputes(table) {
  /** @param {Dispute[]} all */
  const show = (all) => {
    /** @param {boolean} isOpen */
    const rows = (isOpen) =>
      all
        .filter(({ dispute }) => table.open_disputes.includes(dispute) === isOpen)
        .map((dispute) => disputeRow(table, dispute))
        .reverse();
    const [open, closed] = [rows(true), rows(false)];
    return [
      open.length
        ? h("ul.matters", open)
        : h("p.hint", "None is open. Raise one from the log or from a replay."),
      closed.length > 0 &&
        h("details.tucked", h("summary", `Closed: ${closed.length}`), h("ul.matters", closed)),
    ];
  };
  return panel("disputes", "Disputes", loaded(resource("disputes"), show));
}

/** @param {Rounds} rounds */
function roundList({ session, sessions, hands }) {
  /** @type {[string, string][]} */
  const options = Array.from({ length: sessions }, (_, at) => [
    `${sessions - at}`,
    `Session ${sessions - at}`,
  ]);
  /** @param {string} at */
  const round = (at) =>
    linkTo(at, "review", { at }, { class: "chip", "aria-label": `Round ${at}` });
  const rows = hands.map(({ address, rounds }) => h("li.row", { key: address }, rounds.map(round)));
  return [
    sessions > 1 &&
      dropdown("Session", `${session}`, options, (to) =>
        go("review", { session: to }, { replace: true }),
      ),
    rows.length
      ? h("ul.hands", rows.reverse())
      : h("p.hint", "No Round has been decided in this session."),
  ];
}

/** @type {Tab} */
export const reviewTab = {
  name: "review",
  label: "Review",
  draw(page, params) {
    if (params.at) return replaying(page, params);
    /** @type {Resource<Rounds>} */
    const rounds = resource("page/rounds", { session: params.session });
    return [
      h(
        "div.column",
        section("The disputes", () => disputes(page.table)),
        section("The Rounds", () => panel("rounds", "Replay a Round", loaded(rounds, roundList))),
      ),
      section("The log", () => log(page)),
    ];
  },
};
