// One field of a form, as the server describes it.

import { h } from "../core/dom.js";
import { button, chip, legend, onValue, toggled } from "../parts/widgets.js";

/** @import { Drawn, Field, Values } from "../core/types.js" */

/**
 * @typedef {object} FieldState
 * @property {string} id Unique in the document.
 * @property {Values[string]} value
 * @property {boolean} isPreset It was filled in by the button that opened the form.
 * @property {string} sought What is typed in a searchable field's box.
 * @property {string | null} problem
 * @property {(value: Values[string]) => void} set
 * @property {(text: string) => void} seek
 */

const MOST_PRESET_CHIPS = 6; // more are folded away, as the choice has been made
const MOST_CHIPS = 12; // of which one is chosen; more become a list

/** @param {FieldState} control */
const described = ({ id, problem }) => ({
  id,
  "aria-invalid": Boolean(problem),
  "aria-describedby": `${id}-notes`,
});

/**
 * @param {Field} field
 * @param {FieldState} control
 */
function box(field, control) {
  const { id, value, set } = control;
  const oninput = onValue(set);
  const usual = { ...described(control), value, oninput, autocomplete: "off", dir: "auto" };
  if (field.kind === "paragraph") return h("textarea", { ...usual, rows: 3 });
  if (field.kind === "date") return h("input", { ...usual, type: "date" });
  if (field.kind === "text") {
    const suggestions = field.options.map((option) => h("option", { value: option.value }));
    return [
      h("input", { ...usual, list: `${id}-list` }),
      h("datalist", { id: `${id}-list` }, suggestions),
    ];
  }
  const now = Number(String(value).replace("−", "-").replace(/,/g, "")) || 0;
  /** @param {number} to */
  const stepTo = (to) => set(field.signed && to > 0 ? `+${to}` : `${to}`);
  return h(
    "div.number",
    button("−", () => stepTo(now - 1), {
      off: !field.signed && now <= 0,
      "aria-label": `Less ${field.label}`,
      tabindex: -1,
    }),
    // A phone's number pad has no minus sign.
    h("input", { ...usual, inputmode: field.signed ? "text" : "numeric" }),
    button("+", () => stepTo(now + 1), { "aria-label": `More ${field.label}`, tabindex: -1 }),
  );
}

/**
 * @param {Field} field
 * @param {FieldState} control
 */
function list(field, control) {
  const hasBlank = field.options.some(({ value }) => value === "");
  const blank = !hasBlank && (field.optional || !control.value) && h("option", { value: "" }, "–");
  const options = field.options.map(({ value, label }) =>
    h("option", { key: value, value }, label),
  );
  const oninput = onValue(control.set);
  return h("select", { ...described(control), value: control.value, oninput }, blank, options);
}

/**
 * @param {Field} field
 * @param {FieldState} control
 */
function chips(field, { value, set }) {
  const chosen = [value].flat().map(String);
  return field.options.map((option) => {
    const place = chosen.indexOf(option.value);
    if (field.kind === "one") {
      const next = place >= 0 && field.optional ? "" : option.value;
      return chip(option.label, place >= 0, () => set(next));
    }
    const order = place >= 0 && chosen.length > 1 && place + 1;
    return chip(option.label, place >= 0, () => set(toggled(chosen, option.value)), order);
  });
}

/**
 * @param {Field} field
 * @param {Values[string]} chosen
 */
const labelsOf = ({ options }, chosen) =>
  options.filter(({ value }) => [chosen].flat().includes(value)).map(({ label }) => label);

/**
 * @param {Field} field
 * @param {FieldState} control
 */
function finder({ label }, { sought, seek }) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.key !== "Enter"; // which would send the form
  const named = { type: "search", placeholder: "Find others", "aria-label": `Find: ${label}` };
  return h("input.finder", { ...named, value: sought, oninput: onValue(seek), onkeydown });
}

/**
 * @param {Field} field
 * @param {FieldState} control
 * @returns {Drawn}
 */
export function fieldOf(field, control) {
  const { id, value, problem, set } = control;
  const { kind, label, name: key } = field;
  const notes = h(
    "div.notes",
    { id: `${id}-notes` },
    problem && h("p.problem", problem),
    field.hint && h("p.hint", field.hint),
  );
  const search = field.searchable && finder(field, control);
  if (kind === "toggle") {
    return h(
      "div.entry.of-toggle",
      { key },
      chip(label, value, () => set(!value)),
      notes,
    );
  }
  if (kind === "several" || (kind === "one" && field.options.length <= MOST_CHIPS)) {
    const group = { key, id, tabindex: -1, "aria-describedby": `${id}-notes` };
    const whole = h(
      "fieldset.entry",
      group,
      legend(label, field.options.length, labelsOf(field, value)),
      search,
      h("div.row", chips(field, control)),
      notes,
    );
    if (!control.isPreset || field.options.length <= MOST_PRESET_CHIPS || problem) return whole;
    const summary = h("summary", `${label}: `, h("b", labelsOf(field, value).join(", ")));
    return h("details.preset", { key }, summary, whole);
  }
  return h(
    `div.entry.of-${kind}`,
    { key },
    h("label.caption", { for: id }, label),
    search,
    kind === "one" ? list(field, control) : box(field, control),
    notes,
  );
}
