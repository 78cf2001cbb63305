// A Round or an entry told again in steps, with the table before and after it.

import { nameLink } from "../codex/links.js";
import { h } from "../core/dom.js";
import { resource } from "../core/resource.js";
import { fold } from "../parts/fold.js";
import { holdings } from "../parts/holdings.js";
import { sentences } from "../parts/lines.js";
import { pools } from "../parts/pools.js";
import { byPhase } from "../parts/results.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { Actor, Dispute, Happening, LogItem, Values } from "../core/types.js" */
/** @typedef {{title: string, entries: LogItem[], happenings: Happening[]}} Step */

/**
 * @typedef {object} Replay
 * @property {string} address
 * @property {string} title
 * @property {number | null} session
 * @property {string[]} hand_rounds Of a whole Hand or combat.
 * @property {{actors: Actor[]}} before
 * @property {{actors: Actor[]}} after
 * @property {Step[]} steps
 * @property {Dispute[]} disputes
 * @property {string[]} amended How it now stands, if that is not as it was played.
 * @property {{form: string, title: string, values: Values}[]} ways To suppose something of it.
 */

/**
 * @param {string} at
 * @returns {Resource<Replay>}
 */
export function replayOf(at) {
  /** @type {Resource<{rounds: Replay[]}>} */
  const answer = resource("replay", { at, steps: true });
  return { ...answer, data: answer.data?.rounds[0] ?? null };
}

/** @param {string[]} amended */
export const amendedTo = (amended) =>
  amended.length > 0 &&
  h(
    "div.amended",
    h("b", "Amended to"),
    amended.map((text) => h("p", text)),
  );

/** @param {Step} step */
export function replayStep({ title, entries, happenings }) {
  const told = entries.map(({ entry, lines, struck_by: struckBy }) =>
    h("li", { key: entry, class: struckBy ? "struck" : null }, h("div.told", sentences(lines))),
  );
  return h(
    "div.step",
    { key: title },
    h("h3", title),
    told.length > 0 && h("ol.entries", told),
    happenings.length > 0 &&
      byPhase(
        happenings.map((each) => ({ ...each, phase: null })),
        { depth: "terms" },
      ),
  );
}

/** @param {Actor | undefined} actor */
function standing(actor) {
  if (!actor) return h("p.hint", "Not here");
  const active = actor.active.map(({ description }) => h("p.hint", description));
  const shown = [actor.out && h("span.badge.out", "out"), pools(actor), holdings(actor), ...active];
  return shown.some(Boolean) ? shown : h("p.hint", "Nothing on show");
}

/**
 * Draw the Actors as they stood before and after. Those who did not change are folded away.
 * @param {Replay} replay
 */
export function beforeAndAfter({ before: { actors: before }, after: { actors: after } }) {
  const names = new Map([...before, ...after].map(({ id, name }) => [id, name]));
  const everyone = [...names].map(([id, name]) => {
    const [was, now] = [before, after].map((actors) => actors.find((actor) => actor.id === id));
    return { id, name, was, now };
  });
  const headings = ["Before", "After"].map((text) => h("th", { scope: "col" }, text));
  /** @param {typeof everyone} actors */
  const tableOf = (actors) =>
    h(
      "table.before-and-after",
      h("thead", h("tr", headings)),
      actors.map(({ id, name, was, now }) =>
        h(
          "tbody",
          { key: id },
          h("tr", h("th", { scope: "rowgroup", colspan: 2 }, nameLink({ id, name }))),
          h("tr", h("td", standing(was)), h("td", standing(now))),
        ),
      ),
    );
  const changed = everyone.filter(({ was, now }) => JSON.stringify(was) !== JSON.stringify(now));
  const others = everyone.filter((each) => !changed.includes(each));
  return (
    everyone.length > 0 && [
      changed.length > 0 && tableOf(changed),
      others.length > 0 && fold("No change to be seen", false, () => tableOf(others)),
    ]
  );
}
