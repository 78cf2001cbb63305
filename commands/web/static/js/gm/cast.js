// The GM's Cast tab: every Actor's sheet, and the ways to add more.

import { section } from "../core/boundary.js";
import { h } from "../core/dom.js";
import { loaded, resource } from "../core/resource.js";
import { draft } from "../core/state.js";
import { formMenu, openedForm } from "../forms/open-form.js";
import { sheet } from "../parts/sheet.js";
import { stashes } from "../parts/stashes.js";
import { panel, textField } from "../parts/widgets.js";
import { actionsOn } from "./actions.js";
import { rosterUpload } from "./roster.js";
import { stacked } from "./rows.js";
import { lastRecorded } from "./undo.js";

/** @import { Actor, NamesFound, Page, Tab } from "../core/types.js" */

/**
 * @param {Page} page
 * @param {Actor[]} actors
 */
const sheets = (page, actors) =>
  h(
    "ul.sheets",
    actors.map((actor) => sheet(actor, actionsOn(page, actor.name, [actor], { onSheet: true }))),
  );

/**
 * Draw the sheets of the Actors that were found.
 * The page holds only part of a large cast, so those found are asked for. That is done apart from
 * the page's own refresh, where to ask for an Actor is to act for it.
 * @param {NamesFound} search
 */
function sheetsOf({ found, more }) {
  const names = found.filter(({ size }) => size === null).map(({ name }) => name);
  /** @param {Page} page */
  const show = (page) =>
    sheets(
      page,
      page.table.actors.filter(({ name }) => names.includes(name)),
    );
  return [
    names.length > 0 && loaded(resource("page", { actor: names }), show),
    more > 0 && h("p.hint", "Type more of the name to see others."),
    !(names.length || more) && h("p.hint", "No Actor has that in its name."),
  ];
}

/** @param {Page} page */
function cast(page) {
  const { table } = page;
  const sought = draft("cast", { text: "" });
  const text = sought.text.trim();
  const party = table.actors.filter(({ player }) => player);
  const gms = table.actors.filter(({ player }) => !player);
  const others = stacked(table, gms)
    .reverse()
    .flatMap(({ members }) => members);
  return panel(
    "cast",
    "Cast",
    table.actors.length === 0
      ? h("p.hint", "No Actors yet. Add one, or upload a roster.")
      : textField("Find an Actor", sought, "text", { type: "search" }),
    text
      ? loaded(resource("actors", { text }), sheetsOf)
      : [
          sheets(page, [...party, ...others]),
          table.more_actors > 0 &&
            h(
              "p.hint",
              `And ${table.more_actors.toLocaleString("en")} more, whom you can find by name.`,
            ),
        ],
  );
}

/** @type {Tab} */
export const castTab = {
  name: "cast",
  label: "Cast",
  draw: (page) => [
    section("The last entry", () => h("div.step-bar", lastRecorded(page))),
    h(
      "div.column",
      section("The form", openedForm),
      section("The forms", () => formMenu("Add and change", { only: "Cast" })),
      section("The stashes", () => stashes(page.table)),
      section("The roster", rosterUpload),
    ),
    section("The cast", () => cast(page)),
  ],
};
