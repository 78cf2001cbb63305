// Whose controls a page shows. What they may do is the server's to say.

import { gameOf } from "./games.js";

export const actorNamed = (table, name) => table.actors.find((actor) => actor.name === name);

export const isOwn = (table, actor) => (actor.player ?? "gm") === table.viewer;

/** The seat's Actors and groups, each as { name, members }. */
export function cast(table) {
  const game = gameOf(table);
  const forAll = table.viewer === "gm" && game.gmActsForAll;
  const own = table.actors.filter((actor) => forAll || isOwn(table, actor));
  const byName = new Map(own.map((actor) => [actor.name, actor]));
  const groups = (game.actsInGroups ? table.groups : [])
    .map(({ name, members }) => ({ name, members: members.map((each) => byName.get(each)) }))
    .filter(({ members }) => members.length > 1 && members.every(Boolean));
  return [...groups, ...own.map((actor) => ({ name: actor.name, members: [actor] }))];
}

/** How soon an Actor is wanted: 0 is now. */
function urgency(table, actor) {
  const { on_turn = [], waiting_for = [], seats = [] } = table.hand ?? {};
  const rank = [on_turn, waiting_for, seats].findIndex((names) => names.includes(actor.name));
  return rank >= 0 ? rank : 3 + Number(actor.out || Boolean(actor.environment));
}

function soonest(candidates, rank) {
  const ranks = candidates.map(rank);
  return candidates[ranks.indexOf(Math.min(...ranks))];
}

/** The one that was picked, or else the next to act. A group's `lead` stands for it. */
export function acting(table, picked) {
  const all = cast(table);
  const leadOf = ({ members }) => soonest(members, (actor) => urgency(table, actor));
  const who =
    all.find(({ name }) => name === picked) ?? soonest(all, (each) => urgency(table, leadOf(each)));
  return who && { ...who, lead: leadOf(who) };
}
