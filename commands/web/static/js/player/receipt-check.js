// Every player is a witness: the page keeps the receipts that it has seen, and asks on each visit
// whether the history still holds them.

import { post } from "../core/api.js";
import { asyncAction } from "../core/async-action.js";
import { h } from "../core/dom.js";
import { save } from "../core/files.js";
import { campaignId, LocalStore } from "../core/local-store.js";
import { change, state } from "../core/state.js";
import { button, panel } from "../parts/widgets.js";

/** @import { Page, Table } from "../core/types.js" */
/** @typedef {{id: string, campaign: string, receipts: string[]}} KeptReceipts */

const MOST_KEPT = 800; // as many as the server takes at once
/** @type {LocalStore<KeptReceipts>} */
const store = new LocalStore("witness", { anySeat: true });
/** @type {{missing: string[], latest: string | null, asOf: string | null, connection: number | null}} */
const found = { missing: [], latest: null, asOf: null, connection: null };
/** @type {Set<string>} */
const sessionEnds = new Set();
let checking = false;

/** @param {Table} table */
const isPlayer = ({ viewer }) => viewer !== "gm" && viewer !== "public";

/**
 * Return the receipts kept under this campaign's id or name. A rewritten one may return as either.
 * @param {Table} table
 */
const keptFor = (table) =>
  store.values().filter(({ id, campaign }) => id === campaignId || campaign === table.campaign);

/** @param {Table} table */
const held = (table) => [...new Set(keptFor(table).flatMap(({ receipts }) => receipts))];

/**
 * @param {Table} table
 * @param {string[]} receipts
 */
function keep(table, receipts) {
  const others = keptFor(table).filter(({ id }) => id !== campaignId);
  // Each receipt covers all before it, so it is the oldest that can be spared.
  const spare = receipts.filter((each) => !found.missing.includes(each)).slice(0, -MOST_KEPT);
  const kept = [...new Set(receipts)].filter((each) => !spare.includes(each));
  store.put(campaignId, { id: campaignId, campaign: table.campaign, receipts: kept });
  for (const { id } of others) store.remove(id);
}

/** @param {Page} page */
async function check({ table, receipt: ofSession }) {
  const isVisit = found.connection !== state.nudges;
  const connection = state.nudges;
  const asked = isVisit ? held(table) : [...found.missing, found.latest ?? []].flat();
  /** @type {{missing: string[], receipt: string}} */
  const { missing, receipt } = await post("page/receipts", { receipts: asked.slice(-MOST_KEPT) });
  if (ofSession) sessionEnds.add(ofSession.receipt);
  // While the page is open, each receipt replaces the last, once that is known to be still held.
  const earlier = held(table).filter((each) => each !== found.latest || missing.includes(each));
  Object.assign(found, { missing, latest: receipt, connection });
  keep(table, [...earlier, ...sessionEnds, receipt]);
}

/** Check the kept receipts against the history. If that fails, the next refresh tries again. */
export async function checkReceipts() {
  if (checking) return;
  checking = true;
  try {
    for (let { page } = state; page && isPlayer(page.table); page = state.page) {
      const now = `${state.nudges} ${page.table.entry}`;
      if (found.asOf === now) break;
      await check(page);
      change(found, { asOf: now });
    }
  } catch {
    found.asOf = null;
  }
  checking = false;
}

/** @param {Table} table */
function saveButton(table) {
  const title = table.campaign.replace(/\s+/g, " ");
  const text = [`# Receipts of ${title}`, ...held(table), ""].join("\n");
  const { run, outcome } = asyncAction("receipts");
  const saveThem = () => run(async () => save(new Blob([text]), `${title} receipts.txt`));
  return [button("Save my receipts", saveThem), outcome()];
}

/**
 * Draw the warning that a kept receipt no longer matches the history.
 * @param {Page} page
 */
export function receiptAlarm({ table }) {
  const { missing } = found;
  if (!missing.length) return null;
  const forget = () => {
    if (!confirm("Forget the receipts that no longer match? Save them first, if you want proof."))
      return;
    keep(
      table,
      held(table).filter((each) => !missing.includes(each)),
    );
    change(found, { missing: [] });
  };
  const first = Math.min(...missing.map((receipt) => Number.parseInt(receipt, 10)));
  return h(
    "div.banner.alarm",
    { role: "alert" },
    h("h2", "The history has changed since you saw it"),
    h(
      "p",
      `Something up to entry ${first} has been altered or removed. An undo does not cause this, `,
      "but going back to an older backup does. Save your receipts, and ask the GM what happened.",
    ),
    h("div.row", saveButton(table), button("Forget them", forget)),
  );
}

/** @param {Page} page */
export function receiptStatus({ table }) {
  if (!isPlayer(table)) return null;
  const count = held(table).length;
  let verdict = `Receipts kept in this browser: ${count}. The server says that the history holds them all.`;
  if (found.missing.length)
    verdict = `The history no longer holds ${found.missing.length} of your ${count} receipts.`;
  else if (!found.asOf) verdict = "Your receipts have not been checked yet.";
  else if (!count)
    verdict = "This browser lets the page keep nothing. Copy the receipts below by hand.";
  return panel(
    "witness",
    "You are a witness",
    h("p", verdict),
    h(
      "p.hint",
      "The GM's server sends this page. For a check that does not trust it, save your receipts, ",
      "download the Archive, and on your own computer run ",
      h("code", "ledger verify ARCHIVE --receipts FILE"),
    ),
    count > 0 && saveButton(table),
  );
}
