// Requests: lines that a player asks the GM to record. Asking, and the rows of both seats.

import { ask, newKey, post } from "../core/api.js";
import { asyncAction } from "../core/async-action.js";
import { h } from "../core/dom.js";
import { LocalStore } from "../core/local-store.js";
import { refresh } from "../core/refresh.js";
import { change, draft, draw, drawAndFocus } from "../core/state.js";
import { button, form, panel, submitButton, textField } from "../parts/widgets.js";
import { tell } from "./recorded.js";

/** @import { PlayerRequest, RequestAnswered } from "../core/types.js" */
/** @typedef {Partial<RequestAnswered>} Answer */

const MOST_ANSWERS = 3;
/** @type {Record<string, string>} */
const NEEDED = { difficulty: "Difficulty", roll: "A tie: the next pair, such as 8 5" };
const STATES = { waiting: "Waiting", accepted: "Accepted", declined: "Declined", withdrawn: "" };
/** @type {Map<string, string>} The key of each line that got no answer, so that it waits once. */
const keys = new Map();
/** @type {LocalStore<string[]>} */
const dismissed = new LocalStore("requests");

/**
 * Ask the GM to record a line. A refusal is thrown.
 * @param {string} line
 */
export async function askGm(line) {
  const key = keys.get(line) ?? newKey();
  keys.set(line, key);
  /** @type {PlayerRequest} */
  const { words } = await post("requests", { line }, { "Idempotency-Key": key });
  keys.delete(line);
  tell(`Asked the GM: ${words}`);
  await refresh();
}

/** @param {PlayerRequest} request */
function ownRow({ id, words, state, text, changed, undone }) {
  const { run, outcome } = asyncAction(`request ${id}`);
  const fate = undone && ", and then undone";
  const takeBack = () => run(() => ask(`requests/${id}`, { method: "DELETE" }).finally(refresh));
  return h(
    "li",
    { key: id },
    h("p.said", h("b", STATES[state], changed && ", with a change", fate, ": "), words),
    text && h("p.said", "The GM says: ", h("bdi", text)),
    state === "waiting" && button("Never mind", takeBack),
    outcome(),
  );
}

/**
 * Draw a player's requests: those that wait, and the latest answers until they are dismissed.
 * @param {PlayerRequest[]} requests
 */
export function ownRequests(requests) {
  /** @param {PlayerRequest} request An undo is news, even of an answer that was dismissed. */
  const markOf = ({ id, undone }) => (undone ? `${id} undone` : id);
  const answers = requests.filter(({ state }) => state !== "waiting");
  const seen = dismissed.get("dismissed") ?? [];
  const news = answers.filter((each) => !seen.includes(markOf(each))).slice(-MOST_ANSWERS);
  const rows = requests.filter((each) => each.state === "waiting" || news.includes(each));
  const dismiss = () => {
    dismissed.put("dismissed", answers.map(markOf));
    draw();
  };
  return (
    rows.length > 0 &&
    panel(
      "asked",
      "You have asked the GM",
      h("ul.matters", { "aria-live": "polite" }, rows.map(ownRow)),
      news.length > 0 && button("Clear the answers", dismiss, { class: "quiet" }),
    )
  );
}

/**
 * Draw a request for the GM, with what it would do and the ways to answer it.
 * @param {PlayerRequest} request
 */
export function requestRow({ id, player, line, words, prospect }) {
  const { would = [], rolls, problem, needs } = prospect ?? {};
  const { run, running, outcome } = asyncAction(`request ${id}`);
  const held = draft(`request ${id}`, { way: "", line, number: "", text: "" }, [
    "way",
    "line",
    "number",
    "text",
  ]);
  /** @param {Answer} body */
  const answer = (body) => run(() => post(`requests/${id}`, body).finally(refresh));
  /** @param {string} way */
  const choose = (way) => {
    change(held, { way });
    drawAndFocus(`request-${id}`);
  };
  /** @type {(label: string, field: string, verb: string, body: () => Answer) => Node} */
  const asking = (label, field, verb, body) =>
    form(
      field === "number" ? "inline" : "filled",
      () => answer(body()),
      textField(label, held, field, {
        id: `request-${id}`,
        inputmode: field === "number" && needs !== "roll" ? "numeric" : null,
      }),
      h(
        "div.row",
        submitButton(verb, running, "primary"),
        held.way && button("Back", () => choose("")),
      ),
    );
  /** @param {string} changed */
  const approval = (changed) => ({ approve: true, line: changed });
  const buttons = () => [
    needs &&
      asking(NEEDED[needs], "number", "Accept", () => approval(`${line} ${needs} ${held.number}`)),
    h(
      "div.row",
      !problem &&
        button("Accept", () => answer({ approve: true }), { class: "primary", off: running }),
      button("Change", () => choose("change")),
      button("Decline", () => choose("decline")),
    ),
  ];
  /** @type {Record<string, () => Node>} */
  const controls = {
    change: () => asking("Record this instead", "line", "Record", () => approval(held.line)),
    decline: () =>
      asking(`A word for ${player} (optional)`, "text", "Decline", () => ({
        approve: false,
        text: held.text,
      })),
  };
  return h(
    "li.request",
    { key: id },
    h("p.said", h("b", h("bdi", player), " asks: "), words),
    would.length > 0 && h("p.hint.said", "If you accept: ", would.join(" ")),
    rolls && h("p.hint", "If you accept, the ledger rolls any dice that are not given."),
    problem && !needs && h("p.problem", "Not as it stands. ", problem),
    (controls[held.way] ?? buttons)(),
    outcome(),
  );
}
