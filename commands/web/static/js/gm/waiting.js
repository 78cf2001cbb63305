// What the table is waiting for: the GM's next step, and who stands where.

import { h } from "../core/dom.js";
import { linkTo } from "../core/navigation.js";
import { opener } from "../forms/open-form.js";
import { requestRow } from "../forms/requests.js";
import { actorList } from "../parts/actor-list.js";
import { gameOf } from "../parts/games.js";
import { clocks } from "../parts/holdings.js";
import { panel, sender } from "../parts/widgets.js";
import { disputeRow } from "../review/disputes.js";

/** @import { Actor, Page, Table } from "../core/types.js" */

const FIRST_STEPS =
  "Add the party and its foes, here or under Cast. Then give each player a link from Seats.";

/**
 * Draw what somebody has asked of the GM, and what has gone wrong.
 * @param {Page} page
 */
export function attention({ table, waiting }) {
  const { failed_backup: failed, requests, disputes } = waiting;
  const others = table.open_disputes.length - disputes.length;
  const rows = [
    failed &&
      h(
        "li.failure",
        h("p.problem", "The last backup failed. ", failed.cause),
        failed.entries > 0 && h("p.problem", `Entries in no backup: ${failed.entries}`),
        linkTo("Download a backup", "history"),
      ),
    ...requests.map(requestRow),
    ...disputes.map((dispute) => disputeRow(table, dispute, { tucked: true })),
    others > 0 && h("li", linkTo(`${others} more open`, "review")),
  ].filter(Boolean);
  return rows.length > 0 && panel("attention", "Waiting for you", h("ul.matters", rows));
}

/** @param {Page} page */
function nextSteps({ table, waiting }) {
  const { hasHands, openers = {} } = gameOf(table);
  const isUnderWay = waiting.address !== null;
  const steps = waiting.buttons.map(({ label, line, ready }, place) => {
    const isUsual = hasHands && isUnderWay && place === waiting.buttons.length - 1;
    // The usual step keeps its key, and so the focus, as Reveal gives way to Resolve.
    return sender(label, line, { off: !ready, ...(isUsual && { class: "primary", key: "go" }) });
  });
  if (isUnderWay) return steps;
  if (!table.actors.length)
    return [opener("Add an Actor", "actor", undefined, { class: "primary" })];
  const beginning = Object.entries(openers).map(([name, text], place, all) =>
    opener(text, name, undefined, {
      class: place === all.length - 1 && table.session ? "primary" : null,
    }),
  );
  return [steps, beginning];
}

/**
 * @param {Table} table
 * @param {boolean} isUnderWay
 */
function sessionStep({ session }, isUnderWay) {
  if (!session) return opener("Begin a session", "session", undefined, { class: "primary" });
  return !isUnderWay && sender("End the session", "end session");
}

/** @param {Page["waiting"]} waiting */
const inactiveGear = ({ inactive_gear: gear }) =>
  gear &&
  h("div.reminder", h("p.notice", gear.text), gear.line && sender("Make it Active", gear.line));

/** @param {Actor} actor */
const hurt = ({ name, pools }) =>
  Object.keys(pools ?? {}).length > 0 &&
  opener("Damage", "damage", { who: name }, { class: "quiet", "aria-label": `Damage ${name}` });

/** @param {Page} page */
export function waitingFor(page) {
  const { table, waiting } = page;
  const { hand } = table;
  const isUnderWay = waiting.address !== null;
  const others = table.actors.filter(({ name }) => !table.at_table.includes(name)).reverse();
  const how = { withPools: true, beside: hurt };
  return panel(
    "round",
    [waiting.heading, " ", waiting.address && h("small", waiting.address)],
    waiting.next && h("p.next", `Next: ${waiting.next}`),
    hand?.round === 1 && !hand.revealed && inactiveGear(waiting),
    !table.actors.length && h("p.hint", FIRST_STEPS),
    h("div.steps", sessionStep(table, isUnderWay), nextSteps(page)),
    clocks(table),
    actorList(table, how),
    others.length > 0 &&
      h(
        "details.tucked",
        { key: `others ${isUnderWay}`, open: isUnderWay ? null : "" },
        h("summary", isUnderWay ? "Not in play" : "Foes and others"),
        actorList(table, { ...how, actors: others }),
        table.more_actors > 0 && linkTo("The whole cast", "cast"),
      ),
  );
}
