// A box for any line of the notation, with the shell's completion and its help.

import { causeOf, Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { send } from "../core/outbox.js";
import { loaded, resource } from "../core/resource.js";
import { change, draft, drawAndFocus, state } from "../core/state.js";
import { askGm } from "../forms/requests.js";
import { button, form, submitButton, textField } from "./widgets.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { Completions, Offer, VerbHelp } from "../core/types.js" */

const MOST_OFFERS = 12;
const HELP = /^(?:help|\?)(?:\s+(\S+))?$/i;
/** @type {{text: string, problem: string, remarks: string[], help: string | null}} */
const box = draft("line", { text: "", problem: "", remarks: [], help: null }, ["text"]);

/** @param {string} text */
function retype(text) {
  change(box, { text });
  drawAndFocus("any-line");
}

async function submit() {
  const line = box.text.trim();
  if (!line) return;
  const asked = line.match(HELP);
  // The box is emptied at once, so that a second Enter sends nothing.
  change(box, { text: "", problem: "", remarks: [], help: asked ? (asked[1] ?? "") : null });
  if (asked) return;
  const report = await send(line, {
    refused: ({ message }) => {
      box.problem = box.text ? `${line}: ${message}` : message;
    },
  });
  change(box, report ? { remarks: report.remarks ?? [] } : { text: box.text || line });
}

async function submitAsRequest() {
  const line = box.text.trim();
  change(box, { text: "", problem: "", remarks: [], help: null });
  try {
    await askGm(line);
    change(box, { remarks: ["The GM has been asked."] });
  } catch (error) {
    const problem = error instanceof Refusal ? error.message : causeOf(error);
    change(box, { text: box.text || line, problem });
  }
}

/** @param {string[]} texts */
function sharedStart([first, ...others]) {
  const letters = [...first];
  const differs = letters.findIndex((letter, at) =>
    others.some((text) => [...text][at] !== letter),
  );
  return differs < 0 ? first : letters.slice(0, differs).join("");
}

/**
 * Return the line as Tab leaves it: with the only offer, or with as much as all of them share.
 * @param {Completions} completions
 * @param {Offer[]} offers
 */
function completed({ typed }, offers) {
  const stem = box.text.slice(0, box.text.length - typed.length);
  if (offers.length === 1) return `${stem}${offers[0].spelled} `;
  const shared = offers.length ? sharedStart(offers.map(({ spelled }) => spelled)) : "";
  return shared.length > typed.length ? stem + shared : box.text;
}

/** @param {Completions} completions */
function offered(completions) {
  const offers = completions.offers
    .slice(0, MOST_OFFERS)
    .map((offer) =>
      button(offer.word, () => retype(completed(completions, [offer])), { class: "chip" }),
    );
  return [
    h("div.row.offers", { role: "group", "aria-label": "Completions" }, offers),
    completions.usage && h("p.hint.usage", h("code", completions.usage)),
  ];
}

/** @param {VerbHelp[]} verbs */
function help(verbs) {
  const verb = verbs.find(({ name }) => name === box.help?.toLowerCase());
  if (verb) {
    return [
      h("p", h("b", verb.name), " ", verb.summary),
      h("p.usage", h("code", verb.usage)),
      h("p.hint", "For example: ", h("code", verb.example)),
    ];
  }
  /** @param {VerbHelp} each */
  const row = ({ name, summary }) =>
    h(
      "li",
      button(name, () => change(box, { help: name }), { class: "quiet" }),
      " ",
      summary,
    );
  return [
    box.help && h("p.problem", `There is no line that begins “${box.help}”.`),
    h("ul.verbs", verbs.map(row)),
  ];
}

/** @param {string} placeholder */
export function lineBox(placeholder) {
  const { text } = box;
  /** @type {Resource<Completions> | null} */
  const asked = text.trim() ? resource("completions", {}, { body: { text } }) : null;
  const completions = asked?.data;
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Tab" || event.shiftKey || !completions) return;
    const longer = completed(completions, completions.offers);
    if (longer === text) return; // and Tab moves on, as it always does
    event.preventDefault();
    retype(longer);
  };
  const asTyped = { autocapitalize: "off", autocorrect: "off", spellcheck: false };
  const attributes = {
    id: "any-line",
    "aria-describedby": "any-line-notes",
    placeholder,
    onkeydown,
  };
  const isHelping = box.help !== null;
  return [
    form(
      "inline",
      submit,
      textField("Any line", box, "text", { ...asTyped, ...attributes }),
      submitButton("Send", !text.trim()),
      state.page?.table.viewer !== "gm" &&
        button("Send as a request", submitAsRequest, { off: !text.trim() }),
      button("Help", () => change(box, { help: isHelping ? null : "" }), {
        "aria-expanded": isHelping,
      }),
    ),
    h(
      "div.outcome",
      { id: "any-line-notes", role: "alert" },
      box.problem && h("p.problem", h("b", "Not recorded. "), box.problem),
      box.remarks.map((remark) => h("p.notice", remark)),
    ),
    completions && offered(completions),
    isHelping && h("div.help", loaded(resource("verbs", {}, { entries: false }), help)),
  ];
}
