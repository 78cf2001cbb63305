// What the table is waiting for: the GM's next step, and who stands where.

import { h } from "../core/dom.js";
import { linkTo } from "../core/navigation.js";
import { isBusy, sendOnce } from "../core/outbox.js";
import { opener } from "../forms/open-form.js";
import { requestRow } from "../forms/requests.js";
import { atTheTable, fewNames } from "../parts/actor-list.js";
import { gameOf } from "../parts/games.js";
import { clocks } from "../parts/holdings.js";
import { button, panel, sender } from "../parts/widgets.js";
import { disputeRow } from "../review/disputes.js";
import { awaitedPlayers, undelivered } from "./by-post.js";
import { isPrepared } from "./prepared.js";
import { actorRows } from "./rows.js";
import { lastRecorded } from "./undo.js";

/** @import { Page, Table } from "../core/types.js" */

const FIRST_STEPS =
  "Add the party and its foes, here or under Cast. Then give each player a link from Seats.";

/**
 * Draw the open disputes, and a backup or a message that has failed.
 * @param {Page} page
 */
export function attention({ table, waiting }) {
  const { failed_backup: failed, disputes } = waiting;
  const others = table.open_disputes.length - disputes.length;
  const rows = [
    failed &&
      h(
        "li.failure",
        h("p.problem", "The last backup failed. ", failed.cause),
        failed.entries > 0 && h("p.problem", `Entries in no backup: ${failed.entries}`),
        linkTo("Download a backup", "history"),
      ),
    waiting.undelivered.length > 0 && h("li.failure", undelivered(waiting.undelivered)),
    ...disputes.map((dispute) => disputeRow(table, dispute, { tucked: true })),
    others > 0 && h("li", linkTo(`${others} more open`, "review")),
  ].filter(Boolean);
  return rows.length > 0 && panel("attention", "Waiting for you", h("ul.matters", rows));
}

/** @param {NonNullable<Table["session"]>} session */
function endSession({ number }) {
  const question = `End session ${number}? That makes a backup, and gives the players a receipt.`;
  const end = () => confirm(question) && sendOnce("end session");
  return button("End the session", end, { off: isBusy() });
}

/**
 * Return the buttons that move play on. The usual one is last.
 * @param {Page} page
 */
function steps({ table, waiting }) {
  const { session, actors } = table;
  const isUnderWay = waiting.address !== null;
  const beginning = !session && opener("Begin a session", "session");
  const own = waiting.buttons.map(({ label, line, ready }, place, all) => {
    // The usual step keeps its key, and so the focus, as Reveal gives way to Resolve.
    const key = isUnderWay && place === all.length - 1 ? "go" : label;
    return sender(label, line, { off: !ready, key });
  });
  if (isUnderWay) return [beginning, ...own];
  const ending = session && endSession(session);
  if (!actors.length) return [ending, beginning, opener("Add an Actor", "actor")];
  const openers = Object.entries(gameOf(table).openers ?? {}).map(([name, text]) =>
    opener(text, name),
  );
  return [ending, ...own, ...openers, ...(beginning ? [beginning] : [])];
}

/**
 * Draw a button for each open contest of a split party that is set aside.
 * @param {Table} table
 */
function cuts({ set_aside: contests, actors }) {
  const buttons = contests.map(({ address, seats }) => {
    const party = seats.filter((name) => actors.some((each) => each.name === name && each.player));
    const who = fewNames(party.length ? party : seats);
    return sender(`Cut to ${who}`, `cut ${address}`, { key: address });
  });
  return buttons.length > 0 && h("div.row.cuts", buttons);
}

/**
 * Draw the bar that stays in view: the next step, the last thing recorded, and any requests.
 * @param {Page} page
 */
export function stepBar(page) {
  const { heading, next, requests } = page.waiting;
  return h(
    "section.step-bar",
    { "aria-label": "Next step", tabindex: -1 },
    h("div.next-step", h("p", h("b", heading), next && ` Next: ${next}`), steps(page).pop()),
    lastRecorded(page),
    cuts(page.table),
    requests.length > 0 && h("ul.matters.attention", requests.map(requestRow)),
  );
}

/** @param {Page["waiting"]} waiting */
const inactiveGear = ({ inactive_gear: gear }) =>
  gear &&
  h("div.reminder", h("p.notice", gear.text), gear.line && sender("Make it Active", gear.line));

/** @param {Page} page */
export function whoIsHere(page) {
  const { table, waiting } = page;
  const { hand } = table;
  const isUnderWay = waiting.address !== null;
  const others = table.actors
    .filter((actor) => !(table.at_table.includes(actor.name) || isPrepared(table, actor)))
    .reverse();
  return panel(
    "round",
    "At the table",
    hand?.round === 1 && !hand.revealed && inactiveGear(waiting),
    !table.actors.length && h("p.hint", FIRST_STEPS),
    h("div.steps", steps(page).slice(0, -1)),
    awaitedPlayers(waiting),
    clocks(table),
    actorRows(page, atTheTable(table)),
    others.length > 0 &&
      h(
        "details.tucked",
        { key: `others ${isUnderWay}`, open: isUnderWay ? null : "" },
        h("summary", isUnderWay ? "Not in play" : "Foes and others"),
        actorRows(page, others),
        table.more_actors > 0 && linkTo("The whole cast", "cast"),
      ),
  );
}
