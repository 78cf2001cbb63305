// The counters and items of an Actor or a stash, each with what can be done with it.

import { h } from "../core/dom.js";
import { clause, purpose, quote, words } from "../core/notation.js";
import { isBusy, sendOnce } from "../core/outbox.js";
import { change, discard, draft, drawNow } from "../core/state.js";
import { counterText, itemText } from "./holdings.js";
import {
  button,
  chip,
  dropdown,
  form,
  noLongerOffered,
  picker,
  problemAlert,
  sender,
  submitButton,
  textField,
} from "./widgets.js";

/** @import { Actor, Drawn, Table } from "../core/types.js" */
/** @typedef {Pick<Actor, "id" | "name" | "counters" | "items">} Holder */
/** @typedef {{holder: Holder, kind: "counter" | "item", name: string, held: number}} Thing */
/** @typedef {{amount: string, to: string, among: string[], why: string, fault: string}} Dealing */

/**
 * @typedef {object} Deed
 * @property {string} verb
 * @property {"may" | "must" | "several"} [recipient]
 * @property {string} [why] What the log says, if no reason is given.
 */

/** @type {Record<string, Deed>} By the word on its button. */
const DEEDS = {
  Pay: { verb: "pay", recipient: "may" },
  Share: { verb: "share", recipient: "several" },
  Use: { verb: "lose", why: "used" },
  Give: { verb: "give", recipient: "must" },
  Drop: { verb: "lose", why: "dropped" },
};
const USUAL_AMOUNTS = [1, 2, 5, 10];

/** Return which thing is open, and for which deed. Only one is at a time. */
const opened = () => draft("belongings", { thing: "", deed: "" }, ["thing", "deed"]);

/** @param {Thing} thing */
const keyOf = ({ holder, kind, name }) => `${holder.id} ${kind} ${name}`;

/** @param {Table} table */
const partyOf = ({ actors }) => actors.filter(({ player, dead }) => player && !dead);

/**
 * @param {Thing} thing
 * @param {Deed} deed
 * @param {Partial<Dealing>} dealing
 */
function lineOf({ holder, kind, name }, deed, { amount, to, among = [], why = "" }) {
  return words(
    [deed.verb, quote(holder.name), quote(name), kind === "item" ? `x${amount}` : amount],
    deed.recipient === "several" ? clause("among", among) : to && `to ${quote(to)}`,
    purpose(why || (deed.why ?? "")),
  );
}

/**
 * Draw the choice of who gets it, and return whether that choice can be sent.
 * @param {Table} table
 * @param {Thing} thing
 * @param {Deed} deed
 * @param {Dealing} dealing
 * @returns {[Drawn, boolean]}
 */
function recipients(table, { holder }, { recipient }, dealing) {
  if (!recipient) return [null, true];
  const party = partyOf(table).map(({ name }) => name);
  if (recipient === "several") {
    const { among } = dealing;
    const isPossible = among.length > 0 && among.every((name) => party.includes(name));
    return [picker("Among", dealing, "among", party, { several: true }), isPossible];
  }
  const others = [...table.stashes, ...table.actors].filter(({ dead }) => !dead);
  const all = new Set([...party, ...others.map(({ name }) => name)]);
  all.delete(holder.name);
  const gone = dealing.to && !all.has(dealing.to) ? [dealing.to] : [];
  const nobody = ["", recipient === "may" ? "Nobody" : "Choose…"];
  const options = [nobody, ...[...all, ...gone].map((name) => [name, name])];
  return [
    [dropdown("To", dealing.to, options, (to) => change(dealing, { to })), noLongerOffered(gone)],
    !gone.length && (recipient === "may" || dealing.to !== ""),
  ];
}

/**
 * @param {Table} table
 * @param {Thing} thing
 * @param {string} word
 */
function dealingForm(table, thing, word) {
  const [deed, slot] = [DEEDS[word], `${word} ${keyOf(thing)}`];
  /** @type {Dealing} */
  const blank = {
    amount: { Pay: "", Share: String(thing.held) }[word] ?? "1",
    to: "",
    among: partyOf(table).map(({ name }) => name),
    why: "",
    fault: "",
  };
  const dealing = draft(slot, blank, ["amount", "to", "among", "why"]);
  const amount = dealing.amount.trim();
  const [who, isAddressed] = recipients(table, thing, deed, dealing);
  const close = () => {
    discard(slot);
    change(opened(), { thing: "" });
  };
  const send = () => {
    if (!isAddressed) return;
    if (!/^\d+$/.test(amount)) return change(dealing, { fault: "Give a whole number, such as 5." });
    change(dealing, { fault: "" });
    sendOnce(lineOf(thing, deed, { ...dealing, amount }), close, {
      anyTurn: true,
      refused: ({ plain }) => change(dealing, { fault: plain }),
    });
  };
  /** @type {(text: string, count: number) => Node} */
  const quick = (text, count) =>
    chip(text, amount === String(count), () =>
      change(dealing, { amount: String(count), fault: "" }),
    );
  const usual = USUAL_AMOUNTS.filter((count) => count < thing.held);
  const label = thing.kind === "item" ? "How many" : "How much";
  return form(
    "dealing",
    send,
    (thing.held > 1 || amount !== "1") &&
      h(
        "div.inline",
        usual.map((count) => quick(String(count), count)),
        quick("All", thing.held),
        textField(label, dealing, "amount", { inputmode: "numeric" }),
      ),
    problemAlert(dealing.fault),
    h("div.inline", who, textField("What for", dealing, "why")),
    h(
      "div.actions",
      button("Cancel", close),
      submitButton(words(word, amount, thing.name), !isAddressed || isBusy(), "primary"),
    ),
  );
}

/**
 * @param {Table} table
 * @param {Thing} thing
 * @param {Drawn} text
 * @param {string[]} deeds
 */
function row(table, thing, text, deeds) {
  const [open, key] = [opened(), keyOf(thing)];
  const chosen = open.thing === key && open.deed;
  /** @param {string} deed */
  const control = (deed) => {
    const named = { "aria-label": `${deed}: ${thing.name}` };
    // One of many goes at a tap. The last asks first, as a player cannot undo.
    if (deed === "Use" && thing.held > 1) {
      return sender(deed, lineOf(thing, DEEDS.Use, { amount: "1" }), named);
    }
    const show = () => {
      change(open, { thing: chosen === deed ? "" : key, deed });
      drawNow();
      document.querySelector("form.dealing")?.scrollIntoView({ block: "nearest" });
    };
    return button(deed, show, { ...named, "aria-expanded": chosen === deed });
  };
  return h(
    "li",
    { key },
    h("div.thing", h("p", text), deeds.map(control)),
    chosen && dealingForm(table, thing, chosen),
  );
}

/**
 * @param {Table} table
 * @param {Holder} holder
 */
export function belongings(table, holder) {
  const counters = (holder.counters ?? []).map((each) => {
    /** @type {Thing} */
    const thing = { holder, kind: "counter", name: each.name, held: each.value };
    return row(table, thing, counterText(each), each.value > 0 ? ["Pay", "Share"] : []);
  });
  const items = (holder.items ?? []).map((each) => {
    /** @type {Thing} */
    const thing = { holder, kind: "item", name: each.name, held: each.quantity };
    return row(table, thing, itemText(each), ["Use", "Give", "Drop"]);
  });
  const rows = [...counters, ...items];
  return rows.length > 0 && h("ul.belongings", { "aria-label": `${holder.name} carries` }, rows);
}
