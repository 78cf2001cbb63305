// The Review tab: the disputes, the Rounds and the log, and from any of them a replay.

import { nameLink, replayLink } from "../codex/links.js";
import { section } from "../core/boundary.js";
import { h } from "../core/dom.js";
import { loaded, resource } from "../core/resource.js";
import { sentences } from "../parts/lines.js";
import { log } from "../parts/log.js";
import { sessionName, sessionPicker } from "../parts/sessions.js";
import { panel } from "../parts/widgets.js";
import { disputeRow } from "./disputes.js";
import { replaying } from "./stepping.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { ContestStory, Dispute, SessionContests, Tab, Table } from "../core/types.js" */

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

/** @param {ContestStory} contest */
function contestRow({ scene, lines, rounds }) {
  const rows = rounds.map(({ address, number, told }) => {
    const text = [h("b", `Round ${number}`), " ", h("span", told)];
    return h("li", { key: address }, replayLink(text, address));
  });
  return h(
    "li",
    { key: rounds[0].address },
    scene && h("h4", nameLink({ name: scene })),
    sentences(lines),
    h("ol.round-list", rows),
  );
}

/** @param {SessionContests} answer */
function contestList({ session, contests }) {
  return [
    session > 0 && h("h3", sessionName(session)),
    contests.length
      ? h("ul.matters", contests.map(contestRow).reverse())
      : h("p.hint", "No Round has been decided in this session."),
  ];
}

/** @type {Tab} */
export const reviewTab = {
  name: "review",
  label: "Review",
  draw(page, params) {
    if (params.at) return replaying(page, params);
    /** @type {Resource<SessionContests>} */
    const contests = resource("page/rounds", { session: params.session });
    const rounds = () =>
      panel("rounds", "Replay a Round", sessionPicker("The latest"), loaded(contests, contestList));
    return [
      h(
        "div.column",
        section("The disputes", () => disputes(page.table)),
        section("The Rounds", rounds),
      ),
      section("The log", () => log(page)),
    ];
  },
};
