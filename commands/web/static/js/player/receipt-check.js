// Every player is a witness: the page keeps the receipts that it has seen, and asks on each visit
// whether the history still holds them.

import { post } from "../core/api.js";
import { asyncAction } from "../core/async-action.js";
import { h } from "../core/dom.js";
import { save } from "../core/files.js";
import { campaignId, LocalStore } from "../core/local-store.js";
import { change, draw, state } from "../core/state.js";
import { button, panel } from "../parts/widgets.js";

/** @import { Drawn, Page, ReceiptCheck, Table } from "../core/types.js" */

/**
 * @typedef {object} Witnessed What this browser keeps of one campaign.
 * @property {string[]} receipts
 * @property {string} [since] When it began to keep them.
 * @property {string} [campaign] Its title.
 * @property {string} [uuid]
 * @property {string} [began] The time of its first entry, which its copies share.
 * @property {Copy | null} [copy]
 */

/**
 * @typedef {object} Copy How a campaign compares with another copy that this browser saw first.
 * @property {string} [of] That one's title.
 * @property {number} seen The last entry that was seen there.
 * @property {number} held The last of its receipts that holds here.
 * @property {boolean} isNews
 */

const MOST_KEPT = 800; // as many as the server takes at once
/** @type {LocalStore<Witnessed>} */
const store = new LocalStore("witness", { anySeat: true });
/** @type {{missing: string[], latest: string | null, asOf: string | null, connection: number | null}} */
const found = { missing: [], latest: null, asOf: null, connection: null };
let checking = false;

/** @param {Table} table */
const isPlayer = ({ viewer }) => viewer !== "gm" && viewer !== "public";

/** @param {string} receipt */
const entryOf = (receipt) => Number.parseInt(receipt, 10);

const witnessed = () => store.get(campaignId) ?? { receipts: [] };
const held = () => witnessed().receipts;
/** Return the receipts that no longer match, less those that any tab has forgotten. */
const unmatched = () => found.missing.filter((each) => held().includes(each));

/** Return whether the history lacks something that this browser has seen, here or in a copy. */
export function hasAlarm() {
  const { copy } = witnessed();
  return unmatched().length > 0 || Boolean(copy && copy.held !== copy.seen);
}

/** @param {Partial<Witnessed>} changes */
function keep(changes) {
  store.put(campaignId, { ...witnessed(), ...changes });
  draw();
}

/**
 * @param {string[]} receipts
 * @param {string} [original]
 * @returns {Promise<ReceiptCheck>}
 */
const verify = (receipts, original) =>
  post("page/receipts", { receipts: receipts.slice(-MOST_KEPT), original });

/**
 * Compare the campaign with the newest other copy of it that this browser has seen, if any.
 * @param {string} began
 * @returns {Promise<Copy | null>}
 */
async function compareCopies(began) {
  const copies = store.values().filter((each) => each.began === began);
  const [other] = copies.sort((a, b) => String(b.since).localeCompare(String(a.since)));
  if (!other) return null;
  const { missing } = await verify(other.receipts, other.uuid);
  const holding = other.receipts.filter((each) => !missing.includes(each));
  const [seen, held] = [other.receipts, holding].map((all) => Math.max(0, ...all.map(entryOf)));
  return { of: other.campaign, seen, held, isNews: held < seen };
}

/** @param {Page} page */
async function check({ table, receipt: ofSession }) {
  const connection = state.nudges;
  const sessionEnd = ofSession ? [ofSession.receipt] : [];
  // A receipt covers all before it, so while the latest one holds, the others need not be sent.
  const quick =
    found.connection === connection &&
    found.latest &&
    (await verify([...sessionEnd, found.latest]));
  const checked =
    quick && !quick.missing.length
      ? { ...quick, missing: unmatched() }
      : await verify([...held(), ...sessionEnd]);
  const { missing, receipt, campaign: uuid, began } = checked;
  if (!witnessed().since) keep({ copy: await compareCopies(began), since: new Date().toJSON() });
  // While the page is open, each receipt replaces the last, once that is known to be still held.
  const earlier = held().filter((each) => each !== found.latest || missing.includes(each));
  const later = [...sessionEnd, receipt].filter((each) => !missing.includes(each));
  const all = [...new Set([...earlier, ...later])];
  const spare = all.filter((each) => !missing.includes(each)).slice(0, -MOST_KEPT);
  const receipts = all.filter((each) => !spare.includes(each));
  Object.assign(found, { missing, latest: receipt, connection });
  keep({ receipts, campaign: table.campaign, uuid, began });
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
  const text = [`# Receipts of ${title}`, ...held(), ""].join("\n");
  const { run, outcome } = asyncAction("receipts");
  const saveThem = () => run(async () => save(new Blob([text]), `${title} receipts.txt`));
  return [button("Save my receipts", saveThem), outcome()];
}

/** @param {Copy} copy */
function describeCopy({ of, seen, held }) {
  const copied = ["This is a copy of the campaign that you saw as ", h("q", of), ". "];
  if (held === seen) return h("p", copied, "It holds all that you saw there.");
  const lacks = held
    ? `It holds what you saw up to entry ${held}, and lacks some or all of the rest, up to entry ${seen}.`
    : `It lacks some of what you saw there, up to entry ${seen}.`;
  return h("p", copied, lacks);
}

/**
 * Draw the warning that the history lacks something that this browser has seen.
 * @param {Page} page
 */
export function receiptAlarm({ table }) {
  const [missing, { copy }] = [unmatched(), witnessed()];
  /** @type {(title: string, ...parts: Drawn[]) => HTMLElement} */
  const alarm = (title, ...parts) =>
    h("div.banner.alarm", { role: "alert" }, h("h2", title), parts);
  if (copy?.isNews && isPlayer(table)) {
    const dismiss = button("Dismiss", () => keep({ copy: { ...copy, isNews: false } }));
    return alarm("This copy lacks some of what you saw", describeCopy(copy), dismiss);
  }
  if (!missing.length) return null;
  const forget = () =>
    confirm("Forget the receipts that no longer match? Save them first, if you want proof.") &&
    keep({ receipts: held().filter((each) => !missing.includes(each)) });
  const first = Math.min(...missing.map(entryOf));
  return alarm(
    "The history has changed since you saw it",
    h(
      "p",
      `Something up to entry ${first} has been altered or removed. An undo does not cause this, `,
      "but going back to an older backup does. Save your receipts, and ask the GM what happened.",
    ),
    h("div.row", saveButton(table), button("Forget them", forget)),
  );
}

/** @param {Witnessed} kept */
function verdict({ receipts: { length: count }, since }) {
  const lost = unmatched().length;
  if (lost) return `The history no longer holds ${lost} of your ${count} receipts.`;
  if (!found.asOf) return "Your receipts have not been checked yet.";
  if (!since) return "This browser lets the page keep nothing. Copy the receipts below by hand.";
  const when = new Date(since).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
  return [
    `This browser has been a witness since ${when}, and would not know of a change before then. `,
    `Receipts kept: ${count}. The server says that the history holds them all.`,
  ];
}

/** @param {Page} page */
export function receiptStatus({ table }) {
  if (!isPlayer(table)) return null;
  const kept = witnessed();
  return panel(
    "witness",
    "You are a witness",
    kept.copy && describeCopy(kept.copy),
    h("p", verdict(kept)),
    h(
      "p.hint",
      "The GM's server sends this page. For a check that does not trust it, save your receipts, ",
      "download the Archive, and on your own computer run ",
      h("code", "ledger verify ARCHIVE --receipts FILE"),
    ),
    kept.receipts.length > 0 && saveButton(table),
  );
}
