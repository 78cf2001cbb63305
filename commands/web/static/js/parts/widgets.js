// Controls that every page shares. None is ever `disabled`, which would drop the focus.

import { h } from "../core/dom.js";
import { isBusy, sendOnce } from "../core/outbox.js";
import { change } from "../core/state.js";

/** @import { Attributes } from "../core/dom.js" */
/** @import { Drawn, Report } from "../core/types.js" */
/** @typedef {Record<string, unknown>} Form A draft, whose fields these controls edit. */

const MOST_IN_VIEW = 6; // chips, on the narrowest phone and with the longest names
const MOST_COLUMNS = 3; // that fit on a phone

/** @type {EventTarget | null} */
let lastSender = null;

/**
 * Draw a titled region. It can take the focus when a control inside it goes away.
 * @param {string} name
 * @param {Drawn} title
 * @param {...Drawn} children
 */
export function panel(name, title, ...children) {
  const attributes = { "aria-labelledby": `${name}-title`, tabindex: -1 };
  return h(`section.${name}.panel`, attributes, h("h2", { id: `${name}-title` }, title), children);
}

/**
 * @param {string} text
 * @param {(event: MouseEvent) => unknown} act
 * @param {Attributes & {off?: boolean}} [options]
 */
export function button(text, act, { off = false, ...attributes } = {}) {
  /** @param {MouseEvent} event */
  const onclick = (event) => off || act(event);
  const usual = { key: text, type: "button", "aria-disabled": off, onclick };
  return h("button", { ...usual, ...attributes }, text);
}

/**
 * Draw a button that records a line, and then calls `then`.
 * @param {string} text
 * @param {string | string[]} line
 * @param {Attributes & {off?: unknown, then?: (report: Report) => void}} [options]
 */
export function sender(text, line, { off, then, ...attributes } = {}) {
  /** @param {MouseEvent} event */
  const act = ({ detail: clicks, currentTarget: pressed }) => {
    const isRepeat = clicks > 1 && pressed === lastSender;
    lastSender = pressed;
    return isRepeat || sendOnce(line, then);
  };
  return button(text, act, { off: Boolean(off) || isBusy(), ...attributes });
}

/**
 * @param {string} text
 * @param {unknown} pressed
 * @param {() => unknown} act
 * @param {Drawn} [hint]
 */
export function chip(text, pressed, act, hint) {
  const attributes = { key: text, type: "button", "aria-pressed": Boolean(pressed), onclick: act };
  return h("button.chip", attributes, h("bdi", text), hint && [" ", h("small", hint)]);
}

/**
 * Draw a legend. That of a long row of chips repeats what is chosen, as the row scrolls.
 * @param {string} text
 * @param {number} chips
 * @param {string[]} chosen
 */
export function legend(text, chips, chosen) {
  const isRepeated = chips > MOST_IN_VIEW && chosen.length > 0;
  const repeated = h("b.chosen", { "aria-hidden": true }, `: ${chosen.join(", ")}`);
  return h("legend", text, isRepeated && repeated);
}

/**
 * Say which of the choices the table no longer allows. Nothing is chosen in their place.
 * @param {string[]} gone
 */
export const noLongerOffered = (gone) =>
  gone.length > 0 &&
  h("p.problem", { role: "alert" }, `${gone.join(", ")} can no longer be chosen. Choose again.`);

/**
 * Draw why a form was not sent. Its place stays while empty, so that a screen reader is told.
 * @param {Drawn} problem
 */
export const problemAlert = (problem) =>
  h("div.outcome", { role: "alert" }, problem && h("p.problem", problem));

/**
 * @param {string} title
 * @param {...Drawn} children
 */
export const fieldset = (title, ...children) =>
  h("fieldset", { key: title }, h("legend", title), h("div.row", children));

/**
 * Return the chosen names once one has been tapped. Unless `several`, there is at most one.
 * @param {string[]} chosen
 * @param {string} name
 */
export function toggled(chosen, name, several = true) {
  if (chosen.includes(name)) return chosen.filter((each) => each !== name);
  return several ? [...chosen, name] : [name];
}

/**
 * Draw chips that edit a list of names in a form.
 * A name that is chosen stays on show when it is no longer offered, so that it can be unchosen.
 * @param {string} title
 * @param {Form} form
 * @param {string} field
 * @param {string[]} names
 * @param {{several?: boolean, hint?: (name: string) => Drawn, tucked?: boolean}} [options]
 */
export function picker(title, form, field, names, { several = false, hint, tucked } = {}) {
  const chosen = /** @type {string[]} */ (form[field]);
  const gone = chosen.filter((name) => !names.includes(name));
  const chips = [...names, ...gone].map((name) => {
    const pick = () => change(form, { [field]: toggled(chosen, name, several) });
    return chip(name, chosen.includes(name), pick, hint?.(name));
  });
  if (!chips.length) return null;
  const group = h(
    "fieldset",
    { key: field },
    legend(title, chips.length, chosen),
    h("div.row", chips),
  );
  const summary = h("summary", title, chosen.length > 0 && `: ${chosen.join(", ")}`);
  return [
    tucked ? h("details.tucked", { key: title }, summary, group) : group,
    noLongerOffered(gone),
  ];
}

/**
 * Draw chips of which exactly one is chosen.
 * @param {string} title
 * @param {Form} form
 * @param {string} field
 * @param {Record<string, string>} options Each value's label.
 */
export function oneOf(title, form, field, options) {
  const chips = Object.entries(options).map(([value, label]) =>
    chip(label, form[field] === value, () => change(form, { [field]: value })),
  );
  return fieldset(title, chips);
}

/**
 * @param {string} text
 * @param {Form} form
 * @param {string} field
 */
export const toggle = (text, form, field) =>
  chip(text, form[field], () => change(form, { [field]: !form[field] }));

/**
 * @param {string} name
 * @param {number} value
 * @param {number} least
 * @param {number} most
 * @param {(value: number) => void} set
 * @param {Drawn} [shown]
 */
export function stepper(name, value, least, most, set, shown = value) {
  return h(
    "div.stepper",
    { key: name, role: "group", "aria-label": name },
    h("span.caption", { "aria-hidden": true }, name),
    button("−", () => set(value - 1), { off: value <= least, "aria-label": `Less ${name}` }),
    h("output", { "aria-label": name }, shown),
    button("+", () => set(value + 1), { off: value >= most, "aria-label": `More ${name}` }),
  );
}

/**
 * Return an `oninput` handler that passes on its control's value.
 * @param {(value: string) => void} take
 * @returns {(event: Event) => void}
 */
export const onValue = (take) => (event) =>
  take(/** @type {HTMLInputElement} */ (event.target).value);

/**
 * @param {string} label
 * @param {Form} form
 * @param {string} field
 * @param {Attributes} [attributes]
 */
export function textField(label, form, field, attributes = {}) {
  const oninput = onValue((value) => change(form, { [field]: value }));
  const usual = { value: form[field], oninput, autocomplete: "off", dir: "auto" };
  const input = h("input", { ...usual, ...attributes });
  return h("label.field", { key: label }, h("span.caption", label), input);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string[][]} options Each is a value and its text.
 * @param {(value: string) => void} set
 */
export function dropdown(label, value, options, set) {
  const choices = options.map(([key, text]) => h("option", { key, value: key }, text));
  const select = h("select", { value, oninput: onValue(set) }, choices);
  return h("label.field", { key: label }, h("span.caption", label), select);
}

/**
 * Draw a form. Enter in one of its fields does what its button does.
 * @param {string} name
 * @param {() => unknown} submit
 * @param {...Drawn} children
 */
export function form(name, submit, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form.${name}`, { onsubmit }, children);
}

/**
 * @param {string} text
 * @param {unknown} [off]
 * @param {string} [style]
 */
export const submitButton = (text, off, style) =>
  h("button", { key: "submit", class: style, "aria-disabled": Boolean(off) }, text);

/**
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => void} take
 */
export function fileField(label, accept, take) {
  /** @param {Event} event */
  const onchange = ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    const [file] = input.files ?? [];
    if (file) take(file);
    input.value = ""; // so that the same file, once corrected, can be chosen again
  };
  return h(
    "label.file",
    { key: label },
    h("input.unseen", { type: "file", accept, onchange }),
    h("span", label),
  );
}

/**
 * @param {string} caption
 * @param {Drawn[][]} rows The first holds the headings, and each begins with its label.
 */
export function grid(caption, [headings, ...rows]) {
  /** @param {Drawn[]} cells */
  const row = ([label, ...cells]) =>
    h(
      "tr",
      h("th", { scope: "row" }, label),
      cells.map((cell, place) => h("td", { "data-heading": headings[place + 1] }, cell)),
    );
  const head = h(
    "thead",
    h(
      "tr",
      headings.map((text) => h("th", { scope: "col" }, text)),
    ),
  );
  const frame = { key: caption, role: "group", "aria-label": caption, tabindex: 0 };
  const style = { class: headings.length > MOST_COLUMNS ? "wide" : null };
  return h("div.grid", frame, h("table", style, head, h("tbody", rows.map(row))));
}
