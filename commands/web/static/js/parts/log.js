// The log, newest first. A result opens into its terms, and an entry can be disputed or corrected.

import { keptSession, replayLink } from "../codex/links.js";
import { h } from "../core/dom.js";
import { go, linkTo } from "../core/navigation.js";
import { loadEarlier } from "../core/refresh.js";
import { loaded, resource } from "../core/resource.js";
import { change, draft } from "../core/state.js";
import { disputeButton, disputeForm } from "../review/disputes.js";
import { amendedTo } from "../review/replay.js";
import { sentences } from "./lines.js";
import { byPhase } from "./results.js";
import { button, panel, toggle } from "./widgets.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { Drawn, Happening, Page, Table, LogItem } from "../core/types.js" */

const TAIL = 6;

const numbering = () => draft("numbering", { shown: false });

/** @param {string} time */
const dayAndTime = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {LogItem} item */
function working({ entry, address }) {
  /** @type {Resource<Happening[]>} */
  const terms = resource("page/terms", { at: entry }, { entries: false });
  return h(
    "div.working",
    loaded(terms, (happenings) => byPhase(happenings, { depth: "rules" })),
    h("p", replayLink(address ? "Replay the Round" : "Replay it", address ?? String(entry))),
  );
}

/**
 * Draw an entry's sentences, with who sent it and what has become of it.
 * @param {LogItem} item
 */
export function told(item) {
  const { lines, author, amended, amended_by: amendedBy, struck_by: struckBy } = item;
  const earlier = item.concerns.map((each) => [
    h("p.hint", "About ", replayLink(each.text, each.at)),
    amendedTo(each.amended),
  ]);
  const marks = [
    author && author !== "gm" && `sent by ${author}`,
    amendedBy.length > 0 && !amended.length && "since amended",
    struckBy && "undone",
  ];
  const mark = marks.filter(Boolean).join(", ");
  return h("div.told", sentences(lines), earlier, amendedTo(amended), mark && h("small", mark));
}

/**
 * @param {Table} table
 * @param {LogItem} item
 * @param {LogItem} [above] Its time is not repeated.
 */
function entryRow(table, item, above) {
  const { entry, struck_by: struckBy } = item;
  const opened = draft("terms", { entry: 0 });
  const isOpen = opened.entry === entry;
  const why = button("Why?", () => change(opened, { entry: isOpen ? 0 : entry }), {
    class: "quiet",
    "aria-label": `Why? Entry ${entry}`,
    "aria-expanded": isOpen,
  });
  const openWhatIf = () => go("review", { at: String(entry), correct: "", ...keptSession() });
  const correct = button("Correct", openWhatIf, {
    class: "quiet",
    "aria-label": `Correct entry ${entry}`,
  });
  const showsTime = table.by_post && !(above && dayAndTime(above.time) === dayAndTime(item.time));
  return h(
    "li",
    { key: entry, class: struckBy ? "struck" : null },
    numbering().shown && h("span.number", entry),
    showsTime && h("time.hint", { datetime: item.time }, dayAndTime(item.time)),
    told(item),
    table.viewer !== "public" &&
      h(
        "div.asks",
        item.has_result && why,
        item.can_be_corrected && correct,
        disputeButton(String(entry), `entry ${entry}`),
      ),
    isOpen && working(item),
    disputeForm(String(entry)),
  );
}

/**
 * @param {Table} table
 * @param {LogItem[]} entries Oldest first.
 * @param {Drawn} [below]
 */
export function entryList(table, entries, below) {
  const rows = entries.map((entry, at) => entryRow(table, entry, entries[at + 1])).reverse();
  return h("ol.entries", rows, below && h("li.earlier", below));
}

/** @param {Page} page */
export function log({ table, log: { entries, first } }) {
  const earlier = first > 1 && button("Earlier entries", loadEarlier);
  const numbers = toggle("Entry numbers", numbering(), "shown");
  return panel("log", "Log", entryList(table, entries, h("div.row", earlier, numbers)));
}

/** @param {Page} page */
export function logTail({ table, log: { entries } }) {
  const rest = linkTo("The whole log", "review");
  return panel("log", "Log", entryList(table, entries.slice(-TAIL), rest));
}
