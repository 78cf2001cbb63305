// The shared screen: the table and the latest results, or else the replay that the GM has put up.

import { section } from "../core/boundary.js";
import { h } from "../core/dom.js";
import { loaded } from "../core/resource.js";
import { afterDraw } from "../core/state.js";
import { entryList } from "../parts/log.js";
import { byPhase } from "../parts/results.js";
import { panel } from "../parts/widgets.js";
import { disputeRow } from "../review/disputes.js";
import { amendedTo, beforeAndAfter, replayOf, replayStep } from "../review/replay.js";
import { sharedTable } from "./shared-table.js";

/** @import { LogItem, Page, Tab } from "../core/types.js" */
/** @import { Replay } from "../review/replay.js" */

const LARGEST_ZOOM = 1.5;
const SMALLEST_ZOOM = 0.35;
const ZOOM_STEP = 0.05;
const SENTENCES_SINCE = 6;
const SENTENCES_ALONE = 10;

/** Shrink what is too long for the screen, as nobody scrolls a shared one. */
function fitScreen() {
  for (const content of document.querySelectorAll(".screen .fitted")) {
    const frame = content.parentElement;
    if (!(frame && content instanceof HTMLElement)) continue;
    const isBounded = getComputedStyle(frame).overflowY === "auto"; // a phone's page scrolls
    const largest = isBounded && !content.matches(".log *, .standing *") ? LARGEST_ZOOM : 1;
    for (let zoom = largest; zoom >= SMALLEST_ZOOM; zoom -= ZOOM_STEP) {
      content.style.setProperty("zoom", String(zoom));
      if (frame.scrollHeight <= frame.clientHeight) break;
    }
  }
}

/**
 * Return the latest entry, and as many before it as keep within this many sentences.
 * @param {LogItem[]} entries
 * @param {number} most
 */
function latestWithin(entries, most) {
  const sentences = entries.map(({ lines, amended, concerns }) => [
    ...lines,
    ...amended,
    ...concerns.flatMap((each) => [each.text, ...each.amended]),
  ]);
  const first = entries.findIndex((_, at) => sentences.slice(at).flat().length <= most);
  return entries.slice(first); // which is -1 if the latest alone is too long
}

/** @param {Page} page */
function news({ table, results, log: { entries } }) {
  const worthTelling = entries.filter(
    (entry) => !entry.struck_by && entry.lines.length && !entry.is_on_the_table,
  );
  if (!results || table.hand?.revealed) {
    const latest = latestWithin(worthTelling, SENTENCES_ALONE);
    return panel("log", "Log", h("div.fitted", entryList(table, latest)));
  }
  const later = worthTelling.filter(({ entry }) => entry > results.entry);
  const since = latestWithin(later, SENTENCES_SINCE);
  return panel(
    "results",
    results.title,
    h(
      "div.fitted",
      byPhase(results.happenings, { key: results.entry }),
      since.length > 0 && h("div.since", h("h3", "Since then"), entryList(table, since)),
    ),
  );
}

/**
 * @param {Page} page
 * @param {Replay} replay
 * @param {number} step
 */
function replayed({ table }, replay, step) {
  const { title, steps, disputes } = replay;
  const count = steps.length > 1 && h("small", `step ${step + 1} of ${steps.length}`);
  const argued = disputes.map((dispute) => disputeRow(table, dispute, { linked: false }));
  return [
    panel(
      "replay",
      ["Replay: ", title, " ", count],
      h(
        "div.fitted",
        steps[step] && replayStep(steps[step]),
        amendedTo(replay.amended),
        h("ul.matters", argued),
      ),
    ),
    panel("standing", "The table", h("div.fitted", beforeAndAfter(replay))),
  ];
}

/** @type {Tab} */
export const screenTab = {
  name: "screen",
  label: "Shared screen",
  draw(page) {
    const { shown } = page;
    afterDraw(fitScreen);
    if (shown) return loaded(replayOf(shown.at), (replay) => replayed(page, replay, shown.step));
    return [
      section("The table", () => sharedTable(page)),
      section("The results", () => news(page)),
    ];
  },
};

addEventListener("resize", fitScreen);
