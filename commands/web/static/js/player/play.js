// A player's Play tab, made for a phone.

import { section } from "../core/boundary.js";
import { h } from "../core/dom.js";
import { formMenu, openedForm } from "../forms/open-form.js";
import { ownRequests } from "../forms/requests.js";
import { actorList } from "../parts/actor-list.js";
import { controls } from "../parts/controls.js";
import { clocks } from "../parts/holdings.js";
import { lineBox } from "../parts/line-box.js";
import { logTail } from "../parts/log.js";
import { results } from "../parts/results.js";
import { setAside } from "../parts/set-aside.js";
import { panel } from "../parts/widgets.js";
import { standing } from "./standing.js";
import { chimeSwitch } from "./turn.js";

/** @import { Page, Tab } from "../core/types.js" */

/** @param {Page} page */
const everyone = ({ table, waiting }) =>
  waiting.address && panel("seated", "At the table", actorList(table));

/** @type {Tab} */
export const playTab = {
  name: "play",
  label: "Play",
  draw: (page) => [
    section("What is set aside", () => setAside(page.table)),
    section("The Round", () => standing(page)),
    section("The form", openedForm),
    section("The controls", () => controls(page)),
    section("The requests", () => ownRequests(page.waiting.requests)),
    section("The results", () => results(page)),
    section("The table", () => !page.table.hand?.revealed && everyone(page)),
    section("The clocks", () => clocks(page.table)),
    section("The forms", () => formMenu("Other things to do", { flat: true })),
    section("The log", () => logTail(page)),
    h("details.typing.panel", h("summary", "Type a line"), lineBox('note "We took the left door"')),
    h("div.row", chimeSwitch()),
  ],
};
