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

const DRAWERS = ["Record", "Prepared", "Log"];
const openDrawer = () => draft("drawer", { name: "" });

function drawerSwitches() {
  const chosen = openDrawer();
  /** @param {string} name */
  const open = (name) => {
    change(chosen, { name: name === chosen.name ? "" : name });
    drawNow();
    document.querySelector(".drawers")?.scrollIntoView();
  };
  return h(
    "div.drawers.steps",
    DRAWERS.map((name) =>
      button(name, () => open(name), { "aria-expanded": name === chosen.name }),
    ),
  );
}

/**
 * Draw one of the panels of which a phone shows one at a time, and a wider screen all.
 * @param {string} name
 * @param {() => Drawn} draw
 */
const drawer = (name, draw) =>
  h(
    "div.drawer.column",
    { key: name, class: name === openDrawer().name ? "open" : null },
    section(name, draw),
  );

/**
 * Draw the results, of which a phone shows only the beginning until asked.
 * @param {Page} page
 */
function latestResults(page) {
  const drawn = results(page);
  const held = draft("results", { entry: 0 });
  const entry = page.results?.entry ?? 0;
  const isWhole = held.entry === entry;
  const unfold = button("In full", () => change(held, { entry: isWhole ? 0 : entry }), {
    class: "quiet",
    "aria-expanded": isWhole,
  });
  return drawn && h("div.latest-results", { class: isWhole ? null : "brief" }, drawn, unfold);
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
      drawerSwitches(),
      drawer("Record", () => [
        formMenu("Record"),
        h("div.typing.panel", lineBox('scene "The toll bridge"')),
      ]),
      drawer("Prepared", () => prepared(page)),
    ),
    h(
      "div.column",
      { key: "told" },
      section("The results", () => latestResults(page)),
      drawer("Log", () => logTail(page)),
    ),
  ],
};
