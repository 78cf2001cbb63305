// One card being made ready: its bid, Targets and item. The bounds come from the server's offer.

import { h } from "../core/dom.js";
import { clause, points, quote, reason, signed, words } from "../core/notation.js";
import { preview, resource } from "../core/resource.js";
import { change } from "../core/state.js";
import { chip, fieldset, noLongerOffered, oneOf, picker, stepper, textField, toggle } from "./widgets.js";

export function newBid(offer) {
  const { card, relevant, secondary, refreshes } = offer;
  const bids = { ...(relevant && { [relevant]: 1 }) };
  if (secondary) bids[secondary] ??= 0;
  const item = offer.needs_item ? Object.keys(offer.items)[0] : null;
  return { card, bids, item, targets: [], sought: "", helping: [], maintain: false, purpose: "", refreshes: refreshes[0] };
}

export function totalOf(bids) {
  const total = {};
  for (const [stat, count] of bids.flatMap((bid) => Object.entries(bid.bids))) {
    total[stat] = (total[stat] ?? 0) + count;
  }
  return total;
}

/** The Stats on which a bid that was made ready is more than the server now offers, as after damage. */
export const overbid = (bid, offer) =>
  Object.keys(bid.bids).filter((stat) => bid.bids[stat] > (offer.most[stat] ?? 0));

export function bidWords(bid) {
  return words(
    quote(bid.card),
    bid.refreshes ?? points(bid.bids),
    clause("at", bid.targets),
    bid.item !== null && `with ${bid.item ? quote(bid.item) : "nothing"}`,
    clause("helping", bid.helping),
    bid.maintain && "maintain",
    reason(bid.purpose) && `for ${reason(bid.purpose)}`,
  );
}

function phaseOf(bid, who) {
  const { data } = preview(words("play", quote(who.name), bidWords({ ...bid, purpose: "" })));
  const play = data?.plays.find(({ actor }) => actor === who.lead.name);
  return h("output.phase", h("span.caption", "Phase"), " ", h("b", play?.phase ?? "…"));
}

/** The page is sent only a large cast's newest Actors. The others are found by name. */
function olderTargets(bid, { choices }) {
  if (!choices.more_targets) return [];
  const { data } = bid.sought.trim() ? resource("actors", { text: bid.sought }) : {};
  return [...(data?.found ?? []).filter(({ size }) => !size).map(({ name }) => name), ...bid.targets];
}

function targetNames(offer, { table, choices, who }) {
  const own = (name) => who.members.includes(name);
  const groups = table.groups
    .filter(({ members, size }) => size > 1 && members.some((m) => choices.targets.includes(m)))
    .map(({ name }) => name);
  const others = choices.targets.filter((name) => !own(name));
  const selves = choices.targets.filter(own);
  return { others, all: [...(offer.several_targets ? groups : []), ...others, ...selves] };
}

/** Until one is chosen, `bid.item` is null and the server says which counts. With "", none does. */
function itemChooser(bid, offer, who) {
  const names = Object.keys(offer.items);
  const isEachTheirOwn = who.size > 1 && bid.item === null;
  const used = isEachTheirOwn ? null : (bid.item ?? offer.default_item ?? "");
  const choice = (text, item, hint) => chip(text, item === used, () => change(bid, { item }), hint);
  const gone = bid.item && !names.includes(bid.item) ? [bid.item] : [];
  const chips = [
    who.size > 1 && !offer.needs_item && choice("Each their own", null),
    names.map((name) => choice(name, name, offer.items[name] ? signed(offer.items[name]) : null)),
    !offer.needs_item && choice("Nothing", ""),
  ];
  const hasChoice = names.length + gone.length > 0 || who.size > 1;
  return hasChoice && [fieldset("Item", chips), noLongerOffered(gone)];
}

/** `elsewhere` is what the other card of the play has bid; `activating` leaves out a play's parts. */
export function bidEditor(bid, offer, scene, { elsewhere = {}, activating = false } = {}) {
  const { choices, who } = scene;
  const steppers = Object.entries(bid.bids).map(([stat, count], place) => {
    const free = (who.lead.pools[stat]?.available ?? 0) - (elsewhere[stat] ?? 0);
    const set = (value) => change(bid.bids, { [stat]: value });
    return stepper(stat, count, place ? 0 : 1, Math.min(offer.most[stat], free), set);
  });
  const { others, all } = targetNames(offer, scene);
  const stats = Object.fromEntries(offer.refreshes.map((stat) => [stat, stat]));
  const parts = offer.relevant && [
    choices.more_targets > 0 && textField(`Find one of ${choices.more_targets} older Targets`, bid, "sought"),
    picker("Target", bid, "targets", [...new Set([...olderTargets(bid, scene), ...all])], { several: offer.several_targets }),
    offer.wants_target && !activating && !bid.targets.length && !bid.helping.length && h("p.notice", "It has no Target yet, so it would affect nobody."),
    itemChooser(bid, offer, who),
    !activating && [
      offer.maintainable && h("div.row", toggle("Maintain it", bid, "maintain")),
      picker("Helping", bid, "helping", others, { tucked: true }),
      h("details.tucked", { key: "purpose" }, h("summary", "What for", bid.purpose && `: ${bid.purpose}`), textField("What it is after", bid, "purpose")),
    ],
  ];
  return h(
    "div.bid",
    { key: bid.card, role: "group", "aria-label": `Bid on ${bid.card}` },
    h("div.dials", steppers, !activating && phaseOf(bid, who)),
    overbid(bid, offer).map((stat) =>
      h("p.problem", { role: "alert" }, `At most ${offer.most[stat] ?? 0} ${stat} can be bid now. Lower the bid.`),
    ),
    parts || oneOf("Get back the spent points of", bid, "refreshes", stats),
  );
}
