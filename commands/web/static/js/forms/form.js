// A form. The server says which fields it has, what is wrong with them and which lines they make.

import { causeOf, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { isBusy, sendOnce } from "../core/outbox.js";
import { resource } from "../core/resource.js";
import { afterDraw, change, discard, draft, drawNow } from "../core/state.js";
import { sentences } from "../parts/lines.js";
import { button, form as formElement, problemAlert, submitButton } from "../parts/widgets.js";
import { fieldOf } from "./fields.js";
import { askGm } from "./requests.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { Drawn, Field, FormAnswer, Report, Values } from "../core/types.js" */
/** @typedef {{plain: string, rule?: string | null}} Fault */

/**
 * @typedef {object} FormDraft
 * @property {Values} values Only those that were given. The server has the defaults.
 * @property {string[]} preset The fields that the button which opened it filled in.
 * @property {FormAnswer | null} shown The latest answer, which stays up until the next one comes.
 * @property {boolean} tried From then on, an empty field is a problem too.
 * @property {boolean} typing The last change was typed, so more is likely to follow.
 * @property {boolean} sending
 * @property {Fault | null} fault Of the last sending.
 */

/**
 * @typedef {object} FormOptions
 * @property {string} [slot] Names the draft, if the form stands in several places.
 * @property {string} [at] What a what-if is about. Its form has no button, and records nothing.
 * @property {string} [verb] On its button.
 * @property {Values} [values] For the fields that have not been changed.
 * @property {Drawn} [beside] Other buttons.
 * @property {(report: Report | null) => void} [done]
 * @property {boolean} [focus] Take the focus when the fields first come.
 */

const DEBOUNCE_MS = 150;
const PICKED_KINDS = ["one", "several", "toggle"];

/**
 * @param {string} slot
 * @returns {FormDraft}
 */
const heldIn = (slot) =>
  draft(
    `form ${slot}`,
    {
      values: {},
      preset: [],
      shown: null,
      tried: false,
      typing: false,
      sending: false,
      fault: null,
    },
    ["values", "preset"],
  );

/** @param {string} slot */
export const clearForm = (slot) => discard(`form ${slot}`);

/**
 * @param {string} slot
 * @param {Values} [values] Without any, what was typed before is kept.
 */
export function prepareForm(slot, values) {
  if (values) clearForm(slot);
  change(heldIn(slot), {
    shown: null,
    ...(values && { values: { ...values }, preset: Object.keys(values) }),
  });
}

/** @param {string} slot */
const idOf = (slot) => `form-${slot.replace(/\W/g, "-")}`;

/** @type {(slot: string, field: string) => string} */
const fieldIdOf = (slot, field) => `${idOf(slot)}-${encodeURIComponent(field)}`;

/**
 * @param {string} slot
 * @param {string} selector
 */
function focusOn(slot, selector) {
  drawNow();
  const whole = document.getElementById(idOf(slot));
  const found = whole?.querySelector(selector)?.closest(".entry");
  found?.closest("details")?.setAttribute("open", "");
  for (const row of whole?.querySelectorAll(".entry > .row") ?? []) {
    row.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }
  const control = ["input, textarea, select", "[aria-pressed=true]", "button"]
    .map((kind) => found?.querySelector(kind))
    .find(Boolean);
  /** @type {HTMLElement | null} */ (control ?? null)?.focus({ preventScroll: true });
  (found ?? whole)?.scrollIntoView({ block: "center" });
}

/**
 * @param {FormAnswer} filled
 * @param {FormDraft} held
 * @param {(report: Report | null) => void} done
 */
async function deliver(filled, held, done) {
  if (filled.asks) {
    for (const line of filled.lines) await askGm(line);
    done(null);
  } else {
    await sendOnce(filled.lines, done, { refused: (fault) => change(held, { fault }) });
  }
}

/**
 * @param {string} slot
 * @param {{values: Values}} body
 * @param {FormAnswer | null} answered To this very body, if the answer has come.
 * @param {FormOptions} use
 */
async function submit(slot, body, answered, use) {
  const held = heldIn(slot);
  if (held.sending) return;
  change(held, { tried: true, sending: true, fault: null });
  try {
    // What is on show is what is sent, unless the last keystroke has yet to be answered.
    /** @type {FormAnswer} */
    const filled = answered ?? (await post("page/form", body));
    change(held, { shown: filled, fault: answered ? null : filled.refusal });
    if (filled.refusal || filled.fields.some(({ problem }) => problem)) {
      focusOn(slot, ".problem");
    } else if (filled.lines.length) {
      await deliver(filled, held, (report) => {
        clearForm(slot);
        use.done?.(report);
      });
    } else {
      held.fault = { plain: "There is nothing to record: nothing has been changed." };
    }
  } catch (error) {
    held.fault = { plain: causeOf(error) };
  }
  change(held, { sending: false });
}

/**
 * Return the value of each field that has one option, to be kept even if others appear later.
 * @param {Field[]} fields
 * @returns {Values}
 */
function soleOptions(fields) {
  const sole = fields.filter(({ kind, options }) => kind === "one" && options.length === 1);
  return Object.fromEntries(sole.map(({ name, value }) => [name, value]));
}

/**
 * Draw buttons that each send the form. The choice is not kept, so a later Enter repeats nothing.
 * @param {Field} field
 * @param {FormDraft} held
 * @param {(pressed: Values) => unknown} send
 */
function sendingButtons({ name, options, problem }, held, send) {
  const off = held.sending || isBusy();
  return [
    held.tried && !held.sending && !held.fault && h("p.hint", { role: "status" }, problem),
    options.map(({ value, label }) => button(label, () => send({ [name]: value }), { off })),
  ];
}

/**
 * @param {string} slot
 * @param {FormAnswer} filled
 * @param {boolean} isCurrent The answer is to the very values that are held.
 */
function fieldsOf(slot, filled, isCurrent) {
  const held = heldIn(slot);
  const fault = held.fault ?? filled.refusal;
  const blamed =
    fault?.rule === undefined ? null : (filled.blame[fault.rule ?? ""] ?? filled.blame[""]);
  const fields = filled.fields.filter(({ kind }) => kind !== "buttons");
  /** @type {(field: Field, given: Values, typing: boolean) => void} */
  const give = (field, given, typing) => {
    const above = soleOptions(fields.slice(0, fields.indexOf(field)));
    change(held, { values: { ...above, ...held.values, ...given }, typing, fault: null });
  };

  /** @param {Field} field */
  const drawn = (field) => {
    const { name, kind } = field;
    const isChoice = kind === "one" || kind === "several"; // picking one may unpick another
    const own = field.is_missing && !held.tried ? null : field.problem;
    return fieldOf(field, {
      id: fieldIdOf(slot, name),
      isPreset: held.preset.includes(name),
      value: isCurrent && isChoice ? field.value : (held.values[name] ?? field.value),
      sought: String(held.values[`${name} find`] ?? ""),
      problem: own ?? (name === blamed ? (fault?.plain ?? null) : null),
      set: (value) => give(field, { [name]: value }, !PICKED_KINDS.includes(kind)),
      seek: (text) => give(field, { [`${name} find`]: text }, true),
    });
  };

  const folded = fields.filter((field) => field.folded);
  const isPlaced = filled.fields.some(({ name }) => name === blamed);
  return [
    h("div.entries-of-form", fields.filter((field) => !field.folded).map(drawn)),
    folded.length > 0 &&
      h(
        "details.tucked",
        { key: "more" },
        h("summary", "More"),
        h("div.entries-of-form", folded.map(drawn)),
      ),
    h("div.foreseen", sentences(filled.notes)),
    problemAlert(!isPlaced && fault?.plain),
  ];
}

/**
 * @param {string} name
 * @param {FormOptions} [use]
 * @returns {{title: string | undefined, body: Drawn, lines: string[], isCurrent: boolean}}
 */
export function serverForm(name, use = {}) {
  const slot = use.slot ?? name;
  const held = heldIn(slot);
  const values = use.values ? { ...use.values, ...held.values } : held.values;
  const body = { form: name, values, at: use.at };
  /** @type {Resource<FormAnswer>} */
  const answer = resource("page/form", {}, { body, debounceMs: held.typing ? DEBOUNCE_MS : 0 });
  const shown = answer.data ?? held.shown;
  afterDraw(() => {
    const isFirst = shown && !held.shown;
    held.shown = shown;
    if (!(use.focus && isFirst)) return;
    const empty = held.preset.length > 0 && shown.fields.find((field) => field.is_missing);
    focusOn(slot, empty ? `[id="${fieldIdOf(slot, empty.name)}"]` : ".entries-of-form > .entry");
  });
  /** @param {Values} pressed */
  const sendWith = (pressed) =>
    submit(slot, { ...body, values: { ...held.values, ...pressed } }, null, use);
  // Each change replaces `held.values`, so an answer to earlier values is never recorded.
  const send = () =>
    held.values === body.values ? submit(slot, body, answer.data, use) : sendWith({});
  const buttons = shown?.fields.find(({ kind }) => kind === "buttons");
  const verb = use.verb ?? (shown?.asks ? "Ask the GM" : "Record");
  const element = formElement(
    "filled",
    use.at ? () => change(held, { tried: true }) : send,
    answer.error && h("p.problem", { role: "status" }, answer.error),
    shown ? fieldsOf(slot, shown, Boolean(answer.data)) : !answer.error && h("p.hint", "Loading…"),
    !use.at &&
      h(
        "div.actions",
        use.beside,
        buttons
          ? sendingButtons(buttons, held, sendWith)
          : shown && submitButton(verb, held.sending || isBusy(), "primary"),
      ),
  );
  element.id = idOf(slot);
  element.setAttribute("aria-busy", String(!answer.data));
  return {
    title: shown?.title,
    body: element,
    lines: shown?.lines ?? [],
    isCurrent: Boolean(answer.data),
  };
}
