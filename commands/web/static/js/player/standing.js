// The top of a player's Play tab: whom the table waits for, and what has just happened to them.

import { nameLink } from "../codex/links.js";
import { h } from "../core/dom.js";
import { actorList, atTheTable, fewNames, ownActors } from "../parts/actor-list.js";
import { sentences } from "../parts/lines.js";
import { playBegunAt } from "../parts/playing.js";
import { button, panel } from "../parts/widgets.js";

/** @import { Happening, Link, Page, PageLine, Table } from "../core/types.js" */

const MOST_TOLD = 4;

/** @param {Table} table */
function partyHealth(table) {
  const rows = atTheTable(table)
    .filter(({ player, ally }) => player || ally)
    .flatMap(({ id, name, out, pools = {} }) =>
      Object.values(pools).map(({ available, maximum }) =>
        h(
          "li",
          { key: id, class: out && "state" },
          nameLink({ id, name }),
          " ",
          h("b", available),
          `/${maximum}`,
        ),
      ),
    );
  return rows.length > 0 && h("ul.holdings", { "aria-label": "The party's health" }, rows);
}

/**
 * Draw the latest result in brief, by its lines about the seat's own Actors if it has any.
 * It gives way to a play that was begun after it.
 * @param {Page} page
 */
function latest({ table, waiting, results, choices }) {
  if (!results || table.hand?.revealed) return null;
  if (choices.some(({ name }) => playBegunAt(name) >= results.entry)) return null;
  const own = ownActors(table);
  const { happenings } = results;
  // Actions that happen at once come first and then all their damage, so they are kept together.
  const runs = /** @type {Happening[][]} */ ([]);
  happenings.forEach((each, at) => {
    const last = happenings[at - 1];
    if (last?.phase !== each.phase || (each.sums.length && !last.sums.length)) runs.push([]);
    runs[runs.length - 1].push(each);
  });
  /** @param {string | Link} piece */
  const namesOwn = (piece) =>
    typeof piece !== "string" && own.some(({ id }) => piece.anchor.endsWith(`:${id}`));
  /** @param {Happening["lines"][number]} line */
  const isOwn = (line) => /** @type {PageLine} */ (line).pieces?.some(namesOwn);
  const theirs = runs.filter((run) => run.some(({ lines }) => lines.some(isOwn))).flat();
  const told = (theirs.length ? theirs : happenings).flatMap(({ lines }) => lines);
  const foremost = [...new Set([...told.filter(isOwn), ...told])].slice(0, MOST_TOLD);
  const brief = told.filter((line) => foremost.includes(line));
  const showAll = () => document.querySelector(".results")?.scrollIntoView();
  const all = told.length > MOST_TOLD ? `${told.length - MOST_TOLD} more` : "In full";
  return h(
    "div.latest",
    h("div", waiting.address && h("p.caption", results.title), sentences(brief)),
    button(all, showAll, { class: "quiet" }),
  );
}

/** @param {Page} page */
export function standing(page) {
  const { table, waiting, results } = page;
  if (!waiting.address) return results && panel("round", results.title, latest(page));
  return panel(
    "round",
    [waiting.heading, " ", h("small", "Waiting for ", fewNames(waiting.on_turn) || "the GM")],
    table.combat && partyHealth(table),
    table.hand?.revealed ? actorList(table) : latest(page),
  );
}
