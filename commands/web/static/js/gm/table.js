// The GM's Table tab, in order of importance: what the table is waiting for comes first.

import { section } from "../core/boundary.js";
import { h } from "../core/dom.js";
import { serverForm } from "../forms/form.js";
import { formMenu, openedForm } from "../forms/open-form.js";
import { latestReceipt } from "../history/receipts.js";
import { controls } from "../parts/controls.js";
import { gameOf } from "../parts/games.js";
import { lineBox } from "../parts/line-box.js";
import { sentences } from "../parts/lines.js";
import { logTail } from "../parts/log.js";
import { results } from "../parts/results.js";
import { setAside } from "../parts/set-aside.js";
import { panel } from "../parts/widgets.js";
import { preparedNotes } from "./prepared.js";
import { undo } from "./undo.js";
import { attention, waitingFor } from "./waiting.js";

/** @import { Page, Tab } from "../core/types.js" */

/**
 * Draw how the Round would come out while cards are face up, and the GM's rulings on it.
 * @param {Page} page
 */
function rulings({ table, provisional }) {
  return panel(
    "rulings",
    "Rulings",
    h("div.provisional", sentences(provisional)),
    table.hand?.rulings.map((text) => h("p.notice", text)),
    serverForm("ruling", { slot: `ruling ${table.turn}`, verb: "Rule" }).body,
  );
}

/** @param {Page} page */
function acting(page) {
  const { table, roles } = page;
  if (table.hand?.revealed) return rulings(page);
  const shown = roles.length > 0 && controls(page);
  const isIdle = gameOf(table).hasHands && !table.hand;
  return isIdle && shown ? h("details.idle", h("summary", "Ready an Actor's gear"), shown) : shown;
}

/** @type {Tab} */
export const tableTab = {
  name: "table",
  label: "Table",
  draw: (page) => [
    h(
      "div.column",
      { key: "waiting" },
      section("What is waiting", () => attention(page)),
      section("The Round", () => waitingFor(page)),
      section("What is set aside", () => setAside(page.table)),
      section("The prepared notes", preparedNotes),
    ),
    h(
      "div.column",
      { key: "acting" },
      section("The form", openedForm),
      section("The controls", () => acting(page)),
      section("The results", () => results(page)),
      !page.table.session && section("The receipt", () => latestReceipt(page)),
    ),
    h(
      "div.column",
      { key: "recording" },
      section("The forms", () => formMenu("Record")),
      h(
        "div.typing.panel",
        section("The box for a line", () => lineBox('scene "The toll bridge"')),
      ),
      section("The log", () => logTail(page, { above: undo(page) })),
    ),
  ],
};
