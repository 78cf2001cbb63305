// The GM's list of Actors. Alike foes share a row, and a row opens into what can be done to it.

import { nameLink } from "../codex/links.js";
import { h } from "../core/dom.js";
import { change, draft } from "../core/state.js";
import { badges, faceUp, headCount } from "../parts/actor-list.js";
import { aimedAt, holdings } from "../parts/holdings.js";
import { pools } from "../parts/pools.js";
import { actionsOn } from "./actions.js";

/** @import { Actor, Drawn, Page, Table } from "../core/types.js" */
/**
 * @typedef {object} Stack One Actor, or foes of one group.
 * @property {string} name
 * @property {Actor[]} members Those that the page is sent.
 * @property {string} [count] How many a group has, in words.
 */

/**
 * Return the Actors in their order, with the foes of a group together if all of it is among them.
 * @param {Table} table
 * @param {Actor[]} actors
 * @returns {Stack[]}
 */
export function stacked({ groups, actors: everyone }, actors) {
  /** @type {Map<Actor, Stack>} */
  const stacks = new Map();
  for (const { name, members: names, size } of groups) {
    const living = everyone.filter((actor) => names.includes(actor.name) && !actor.dead);
    const isWhole = living.every((each) => actors.includes(each) && !stacks.has(each));
    if (living.length > 1 && isWhole && !living.some(({ player }) => player)) {
      const count = size > names.length ? `group of ${size}` : headCount(living);
      const stack = { name, members: living, count };
      for (const member of living) stacks.set(member, stack);
    }
  }
  return [
    ...new Set(actors.map((each) => stacks.get(each) ?? { name: each.name, members: [each] })),
  ];
}

/** @param {Actor} actor */
function healthBar({ id, name, health, out }) {
  if (!health) return null;
  const { left, most } = health;
  return h(
    "span.vigour",
    {
      key: id,
      class: out ? "out" : null,
      role: "img",
      "aria-label": `${name}: ${out ? "out" : `${left} of ${most}`}`,
      vars: { "--left": `${(100 * left) / most}%` },
    },
    out ? "out" : left,
  );
}

/**
 * Return the member whose badge stands for all: one who has yet to act, or else one who stands.
 * @param {Actor[]} members
 */
const leadOf = (members) =>
  members.find(({ badge }) => badge.style === "turn") ??
  members.find(({ out }) => !out) ??
  members[0];

/**
 * Draw what the GM must not forget while the row is closed: cards face up, and what holds them.
 * @param {Actor[]} members
 */
function reminders(members) {
  /** @param {Actor} actor */
  const textsOf = (actor) => [
    ...faceUp(actor).map(({ description, phase }) => `${description}, in Phase ${phase}`),
    ...actor.conditions.map(({ name }) => name),
    ...aimedAt(actor),
  ];
  const texts = [...new Set(members.flatMap(textsOf))].map((text) => {
    const some = members.filter((actor) => textsOf(actor).includes(text));
    return some.length < members.length
      ? `${some.map(({ name }) => name).join(", ")}: ${text}`
      : text;
  });
  return texts.length > 0 && h("p.hint", texts.join(" · "));
}

/**
 * @param {Page} page
 * @param {Stack} stack
 * @param {"row" | "member"} level One row of each level is open at a time.
 * @returns {Drawn}
 */
function row(page, { name, members, count }, level) {
  const opened = draft("open rows", { row: "", member: "" });
  const isOpen = opened[level] === name;
  const toggle = () => change(opened, { member: "", [level]: isOpen ? "" : name });
  const lead = leadOf(members);
  const inside = () =>
    members.length === 1
      ? [pools(lead), holdings(lead, { withItems: true }), h("p", "All about ", nameLink(lead))]
      : h(
          "ul.actor-rows",
          members.map((each) => row(page, { name: each.name, members: [each] }, "member")),
        );
  return h(
    "li",
    { key: name },
    h(
      "button.actor-row",
      { type: "button", "aria-expanded": isOpen, onclick: toggle },
      h("b", h("bdi", name), count && [" ", h("small", count)]),
      " ",
      h("span.vigours", members.map(healthBar)),
      badges(lead),
    ),
    isOpen ? h("div.opened", actionsOn(page, name, members), inside()) : reminders(members),
  );
}

/**
 * @param {Page} page
 * @param {Actor[]} actors
 */
export function actorRows(page, actors) {
  const rows = stacked(page.table, actors).map((stack) => row(page, stack, "row"));
  return rows.length > 0 && h("ul.actor-rows", rows);
}
