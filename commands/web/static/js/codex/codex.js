// The Codex tab: the people, places and things that this seat knows of, and a page for each.

import { h } from "../core/dom.js";
import { go, linkTo } from "../core/navigation.js";
import { loaded } from "../core/resource.js";
import { draft } from "../core/state.js";
import { sentences } from "../parts/lines.js";
import { sessionPicker } from "../parts/sessions.js";
import { sheetBody } from "../parts/sheet.js";
import { form, panel, submitButton, textField } from "../parts/widgets.js";
import { keptSession } from "./links.js";
import { described, excerptList, subjectList, withMore } from "./lists.js";

/** @import { Actor, Codex, SubjectPage, Tab } from "../core/types.js" */

/** @param {string} sought */
function searchForm(sought) {
  const held = draft(`search ${sought}`, { text: sought });
  const seek = () => {
    const text = held.text.trim();
    held.text = sought; // as Back should find it
    go("codex", { ...keptSession(), ...(text ? { find: text } : {}) });
  };
  return h(
    "div.finder",
    { role: "search" },
    form(
      "inline",
      seek,
      textField("Words to find", held, "text", { type: "search" }),
      submitButton("Search"),
    ),
    sessionPicker("The whole campaign"),
  );
}

/** @param {Record<string, string>} params */
function index({ find = "", session }) {
  const where = session ? "this session" : "the campaign";
  const nothing = find
    ? `Nothing that you know of in ${where} has those words.`
    : `Nobody and nothing has come up in ${where} yet.`;
  /** @param {Codex} codex */
  const show = ({ subjects, found }) =>
    subjects.length + found.length === 0
      ? h("p.hint", { role: "status" }, nothing)
      : h(
          "div.shelves",
          { class: find && "found" },
          subjects.map(subjectList),
          found.map(excerptList),
        );
  return [searchForm(find), loaded(withMore("page/codex", { text: find, session }), show)];
}

/** @param {SubjectPage} page */
function subject({ name, remark, descriptions, sheet, members, state, told }) {
  const isBlank = !(descriptions.length || state.length || sheet || members.count || told.length);
  const actor = /** @type {Actor | null} */ (sheet);
  const [notes, story] = [told.filter(isNotStory), told.filter((each) => !isNotStory(each))];
  const now = [actor && sheetBody({ ...actor, descriptions: [] }), sentences(state)]
    .flat(Infinity)
    .filter(Boolean);
  return [
    h(
      "div.column",
      panel(
        "subject",
        h("bdi", name),
        remark && h("p.hint", remark),
        descriptions.map(described),
        now.length > 0 && h("div.now", now),
        isBlank && h("p.hint", "You know nothing more of it."),
      ),
      notes.map(excerptList),
      subjectList(members),
    ),
    story.map(excerptList),
  ];
}

/** @param {{title: string}} excerpts */
const isNotStory = ({ title }) => title !== "Story";

/** @type {Tab} */
export const codexTab = {
  name: "codex",
  label: "Codex",
  draw(_page, params) {
    if (!params.of) return index(params);
    return [
      h("p.way-back", linkTo("← The whole codex", "codex", keptSession())),
      loaded(withMore("page/subject", { of: params.of }), subject),
    ];
  },
};
