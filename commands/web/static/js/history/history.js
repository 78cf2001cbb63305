// The History tab: search, the recap, statistics, downloads and receipts.

import { section } from "../core/boundary.js";
import { h } from "../core/dom.js";
import { go } from "../core/navigation.js";
import { loaded, resource } from "../core/resource.js";
import { change, draft } from "../core/state.js";
import { sentences } from "../parts/lines.js";
import { entryList } from "../parts/log.js";
import { dropdown, form, panel, submitButton, textField, toggle } from "../parts/widgets.js";
import { receiptStatus } from "../player/receipt-check.js";
import { downloads } from "./downloads.js";
import { receiptList } from "./receipts.js";
import { statistics } from "./statistics.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { Drawn, LogItem, RecapAnswer, Tab, Table } from "../core/types.js" */
/** @import { Session } from "./receipts.js" */

const MOST_FOUND = 50;

/** @param {Table} table */
function search(table) {
  const held = draft("search", { text: "", sought: "" });
  /** @type {(entries: LogItem[], count: number) => Drawn} */
  const list = (entries, count) => [
    h(
      "p.hint",
      { role: "status" },
      count === 0
        ? "No entry that you may see has those words."
        : `Found: ${count.toLocaleString("en")}.`,
      count > entries.length && ` These are the latest ${entries.length}.`,
    ),
    count > 0 && entryList(table, entries),
  ];
  /** @param {(LogItem & {place: number})[]} found */
  const show = (found) => list(found, found[found.length - 1]?.place ?? 0);
  return panel(
    "search",
    "Search",
    form(
      "inline",
      () => change(held, { sought: held.text.trim() }),
      textField("Words to find", held, "text", { type: "search" }),
      submitButton("Search", false),
    ),
    held.sought && loaded(resource("search", { text: held.sought, last: MOST_FOUND }), show),
  );
}

/**
 * @param {Session[]} sessions
 * @param {string | undefined} session
 */
function recap(sessions, session) {
  if (!sessions.length) return panel("recap", "Recap", h("p.hint", "No session has begun yet."));
  const held = draft("recap", { full: false });
  /** @type {Resource<RecapAnswer>} */
  const answer = resource("recap", { session, full: held.full });
  return panel(
    "recap",
    "Recap",
    h(
      "div.prose",
      loaded(answer, ({ lines }) => sentences(lines)),
    ),
    toggle("In full", held, "full"),
  );
}

/**
 * @param {Session[]} sessions
 * @param {string | undefined} session
 */
function extent(sessions, session) {
  /** @type {[string, string][]} */
  const options = sessions.map(({ number, title }) => [
    `${number}`,
    `Session ${number}${title ? `: ${title}` : ""}`,
  ]);
  /** @param {string} to */
  const pick = (to) => go("history", to ? { session: to } : {}, { replace: true });
  const list = dropdown(
    "Show",
    session ?? "",
    [["", "The whole campaign"], ...options.reverse()],
    pick,
  );
  return sessions.length > 1 && h("div.extent", list);
}

/** @type {Tab} */
export const historyTab = {
  name: "history",
  label: "History",
  draw(page, { session }) {
    const { table } = page;
    /** @type {Resource<Session[]>} */
    const sessions = resource("sessions");
    return [
      sessions.data && extent(sessions.data, session),
      h(
        "div.column",
        { key: "read" },
        section("The search", () => search(table)),
        section("The recap", () => loaded(sessions, (all) => recap(all, session))),
        section("The statistics", () => statistics(session)),
      ),
      h(
        "div.column",
        { key: "kept" },
        section("The downloads", () => downloads(table, session)),
        section("The witness", () => receiptStatus(page)),
        section("The receipts", () => panel("receipts", "Receipts", loaded(sessions, receiptList))),
      ),
    ];
  },
};
