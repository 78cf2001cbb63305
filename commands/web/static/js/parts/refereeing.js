// The GM's side of a Round: seating, reveal, rulings, resolve and undo.

import { h } from "../dom.js";
import { gameOf } from "../games.js";
import { list, quote, reason, signed, words } from "../notation.js";
import { isBusy, sendOnce } from "../outbox.js";
import { change, discard, draft } from "../state.js";
import { situation } from "./frame.js";
import { sentences } from "./results.js";
import { roll } from "./sheet.js";
import * as ui from "./widgets.js";

const KINDS = { modifier: "Modifier", difficulty: "Difficulty", damage: "Damage", void: "Void" };
const LARGEST = 1000;
const MOST_OFFERED = 40; // more Actors than this are seated with a line

function seating(table) {
  const form = draft("seating", { names: [] });
  const grouped = new Set(table.groups.flatMap(({ members }) => members));
  const names = [
    ...table.actors.filter((actor) => actor.player),
    ...table.groups,
    ...table.actors.filter((a) => !(a.player || a.environment || grouped.has(a.name))).reverse(),
  ].map(({ name }) => name);
  const seats = form.names.filter((name) => names.includes(name));
  const hint = (name) => seats.includes(name) && `${seats.indexOf(name) + 1}`;
  const options = { off: !seats.length, then: () => discard("seating") };
  return [
    ui.picker("Seat, in this order", form, "names", names.slice(0, MOST_OFFERED), {
      several: true,
      hint,
    }),
    h(
      "div.actions",
      ui.sender("Begin Sequence", words("sequence", seats.map(quote)), options),
      ui.sender("Begin Hand", words("hand", seats.map(quote)), { ...options, class: "primary" }),
    ),
  ];
}

/** What can be ruled on, as [the notation for it, its label]. Like plays are listed once. */
function revealedActions(table) {
  const alike = new Map();
  for (const actor of table.actors) {
    const kept = actor.active.filter((card) => card.maintained && card.targets.length);
    for (const { card, targets } of [...actor.plays.filter((play) => play.revealed), ...kept]) {
      const key = JSON.stringify([card, targets, actor.player, actor.name.replace(/\d+$/, "")]);
      alike.set(key, { card, names: [...(alike.get(key)?.names ?? []), actor.name] });
    }
  }
  return [...alike.values()].map(({ card, names }) => [
    `${list(names)} ${quote(card)}`,
    `${names.join(", ")}: ${card}`,
  ]);
}

export function rulings(table) {
  const name = `ruling ${table.turn}`;
  const form = draft(name, { action: null, kind: "modifier", value: 1, reason: "" });
  const actions = revealedActions(table);
  const [action] = actions.find(([key]) => key === form.action) ?? actions[0] ?? [];
  const modifying = form.kind === "modifier";
  const value = modifying ? form.value : Math.max(0, form.value);
  const number = form.kind !== "void" && (modifying ? signed(value) : `${value}`);
  const line = words("ruling", action, form.kind, number, reason(form.reason));
  const set = (to) => change(form, { value: to });
  return ui.panel(
    "rulings",
    "Rulings",
    h("div.provisional", sentences(table.brief.provisional)),
    table.hand.rulings.map((text) => h("p.notice", text)),
    ui.dropdown("On", action, actions, (key) => change(form, { action: key })),
    ui.oneOf("Kind", form, "kind", KINDS),
    number &&
      h(
        "div.dials",
        ui.stepper(KINDS[form.kind], value, modifying ? -LARGEST : 0, LARGEST, set, number),
      ),
    ui.form(
      "inline",
      () => sendOnce(line, () => discard(name)),
      ui.textField("Reason (optional)", form, "reason"),
      ui.submitButton("Rule", isBusy()),
    ),
  );
}

function beforeReveal({ hand, actors }) {
  const awaited = hand.waiting_for.length > 0;
  const played = actors.some((actor) => actor.face_down);
  return h(
    "div.actions",
    ui.sender(hand.kind === "hand" ? "End Hand" : "End Sequence", `end ${hand.kind}`),
    hand.kind === "hand" && ui.sender("The rest pass", "pass all", { off: !awaited && played }),
    ui.sender("Reveal", "reveal", { off: awaited || !played, class: "primary", key: "go" }),
  );
}

export function round(table) {
  const { hand } = table;
  const everyone = roll(table, { withPools: true });
  if (!gameOf(table).hasHands) return ui.panel("round", "The party", everyone);
  if (!hand) return ui.panel("round", situation(table), everyone, seating(table));
  return ui.panel(
    "round",
    [situation(table), " ", h("small", hand.address)],
    everyone,
    h("p.hint", `Next: ${table.brief.next}`),
    hand.round === 1 && !hand.revealed && sentences(table.brief.inactive_gear),
    hand.revealed
      ? h("div.actions", ui.sender("Resolve", "resolve", { class: "primary", key: "go" }))
      : beforeReveal(table),
  );
}

/** It names its entry, so it can never strike a play that arrived a moment ago. */
export function undo({ last_standing: entry }) {
  const form = draft("undo", { reason: "" });
  const submit = () => sendOnce(words("undo", entry, reason(form.reason)), () => discard("undo"));
  const why = ui.textField("Reason for an undo", form, "reason");
  return entry > 1 && ui.form("inline", submit, why, ui.submitButton(`Undo ${entry}`, isBusy()));
}
