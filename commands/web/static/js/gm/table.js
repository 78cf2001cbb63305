// The GM's Table tab, in order of importance: what the table is waiting for comes first.

import { section } from "../core/boundary.js";
import { h } from "../core/dom.js";
import { change, draft, drawNow } from "../core/state.js";
import { serverForm } from "../forms/form.js";
import { formMenu, openedForm } from "../forms/open-form.js";
import { latestReceipt } from "../history/receipts.js";
import { controls } from "../parts/controls.js";
import { gameOf } from "../parts/games.js";
import { lineBox } from "../parts/line-box.js";
import { sentences } from "../parts/lines.js";
import { logTail } from "../parts/log.js";
import { results } from "../parts/results.js";
import { button, panel } from "../parts/widgets.js";
import { prepared } from "./prepared.js";
import { attention, stepBar, whoIsHere } from "./waiting.js";

/** @import { Drawn, Page, Tab } from "../core/types.js" */

/**
 * Draw how the Round would come out while cards are face up, and the GM's rulings on it.
 * The form comes first if the Round cannot be resolved without it.
 * @param {Page} page
 */
function rulings({ table, waiting, provisional }) {
  const isNeeded = !waiting.buttons.every(({ ready }) => ready);
  const { body } = serverForm("ruling", { slot: `ruling ${table.turn}`, verb: "Rule" });
  return panel(
    "rulings",
    isNeeded ? "A ruling is needed" : "Rulings",
    isNeeded && body,
    h("div.provisional", sentences(provisional)),
    table.hand?.rulings.map((text) => h("p.notice", text)),
    !isNeeded && h("details.tucked", h("summary", "Make a ruling"), body),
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

/**
 * Draw panels of which a phone shows one at a time, and a wider screen all.
 * @param {Record<string, () => Drawn>} panels By the text of each one's button.
 */
function drawers(panels) {
  const chosen = draft("drawer", { name: "" });
  /** @param {string} name */
  const toggle = (name) => {
    change(chosen, { name: name === chosen.name ? "" : name });
    drawNow();
    document.querySelector(".drawers")?.scrollIntoView();
  };
  const switches = Object.keys(panels).map((name) =>
    button(name, () => toggle(name), { "aria-expanded": name === chosen.name }),
  );
  return [
    h("div.drawers.steps", switches),
    Object.entries(panels).map(([name, draw]) =>
      h(
        "div.drawer.column",
        { key: name, class: name === chosen.name ? "open" : null },
        section(name, draw),
      ),
    ),
  ];
}

/** @type {Tab} */
export const tableTab = {
  name: "table",
  label: "Table",
  draw: (page) => [
    section("The next step", () => stepBar(page)),
    h(
      "div.column",
      { key: "waiting" },
      section("What is waiting", () => attention(page)),
      section("The Round", () => whoIsHere(page)),
    ),
    h(
      "div.column",
      { key: "acting" },
      section("The form", openedForm),
      section("The controls", () => acting(page)),
      !page.table.session && section("The receipt", () => latestReceipt(page)),
    ),
    h(
      "div.column",
      { key: "recording" },
      section("The results", () => results(page)),
      drawers({
        Record: () => [
          formMenu("Record"),
          h("div.typing.panel", lineBox('scene "The toll bridge"')),
        ],
        Prepared: () => prepared(page),
        Log: () => logTail(page),
      }),
    ),
  ],
};
