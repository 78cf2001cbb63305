// The one form that a seat has open, and the menu from which it is opened.

import { h } from "../core/dom.js";
import { loaded, resource } from "../core/resource.js";
import { change, draft, drawNow } from "../core/state.js";
import { button, fieldset, panel } from "../parts/widgets.js";
import { clearForm, prepareForm, serverForm } from "./form.js";

/** @import { Attributes } from "../core/dom.js" */
/** @import { Resource } from "../core/resource.js" */
/** @import { Report, Values } from "../core/types.js" */
/** @typedef {{title: string, forms: {name: string, title: string, asks: boolean}[]}} Section */

/** @type {{open: string | null, opener: Element | null, remarks: string[]}} */
const current = draft("open form", { open: null, opener: null, remarks: [] }, ["open"]);

/** @param {string[]} remarks */
function close(remarks = []) {
  change(current, { open: null, remarks });
  drawNow();
  if (current.opener instanceof HTMLElement && current.opener.isConnected) current.opener.focus();
}

/**
 * Draw a button that opens a form.
 * @param {string} text
 * @param {string} name
 * @param {Values} [values]
 * @param {Attributes} [attributes]
 */
export function opener(text, name, values, attributes) {
  const open = () => {
    prepareForm(name, values);
    change(current, { open: name, opener: document.activeElement, remarks: [] });
  };
  return button(text, open, attributes);
}

/** Draw the open form, or else what the server remarked of the last one. */
export function openedForm() {
  const { open: name, remarks } = current;
  if (!name) {
    const told = remarks.map((remark) => h("p.notice", remark));
    const dismiss = button("Dismiss", () => change(current, { remarks: [] }));
    return told.length > 0 && h("div.remarks.panel", { role: "status" }, told, dismiss);
  }
  const cancel = () => {
    clearForm(name);
    close();
  };
  /** @param {Report | null} report */
  const done = (report) => {
    if (current.open === name) close(report?.plain_remarks);
  };
  const { title, body } = serverForm(name, { beside: button("Cancel", cancel), done, focus: true });
  const whole = panel("desk", title ?? "…", body);
  // Escape keeps what was typed, for when the form is next opened.
  whole.addEventListener("keydown", (event) => event.key === "Escape" && close());
  return whole;
}

/**
 * @param {string} title
 * @param {{only?: string, flat?: boolean}} [how] `only` names one section.
 */
export function formMenu(title, { only, flat } = {}) {
  /** @type {Resource<Section[]>} */
  const menu = resource("page/forms", {}, { entries: false });
  const picked = draft("menu", { section: "" });
  /** @param {Section[]} sections */
  const buttons = (sections) => {
    /** @type {(section: Section, asks: boolean) => Node[]} */
    const openers = ({ forms }, asks) =>
      forms.filter((form) => form.asks === asks).map((form) => opener(form.title, form.name));
    const sent = sections.flatMap((section) => openers(section, false));
    const asked = sections
      .filter(({ forms }) => forms.some((form) => form.asks))
      .map((section) => fieldset(section.title, openers(section, true)));
    const summary = h("summary", "Ask the GM for something else");
    return [
      h("div.row", sent),
      asked.length > 0 && h("details.tucked", { key: "asked" }, summary, asked),
    ];
  };
  /** @param {Section[]} sections */
  const show = (sections) => {
    if (only || flat) return buttons(sections.filter((each) => flat || each.title === only));
    const open = sections.find((each) => each.title === picked.section) ?? sections[0];
    const switches = sections.map((each) =>
      button(each.title, () => change(picked, { section: each.title }), {
        "aria-pressed": each === open,
      }),
    );
    return [
      h("div.sections", { role: "group", "aria-label": "Kinds of form" }, switches),
      buttons([open]),
    ];
  };
  return panel("menu", title, loaded(menu, show));
}
