// The GM's secret notes that have yet to be shown. They are fetched only once they are asked for.

import { h } from "../core/dom.js";
import { loaded, resource } from "../core/resource.js";
import { change, draft } from "../core/state.js";
import { button, panel, sender } from "../parts/widgets.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { PreparedNote } from "../core/types.js" */

const AT_A_TIME = 30;

/** @param {PreparedNote} note */
function noteRow({ entry, text, about, line }) {
  return h(
    "li",
    { key: entry },
    h("small", `Entry ${entry}`, about && [", about ", h("bdi", about)]),
    h("p.said", { dir: "auto" }, text),
    sender("Show", line, { "aria-label": `Show note ${entry}` }),
  );
}

/** @param {{last: number}} wanted */
function listed(wanted) {
  /** @type {Resource<PreparedNote[]>} */
  const found = resource("prepared", { last: wanted.last });
  const earlier = () => change(wanted, { last: wanted.last + AT_A_TIME });
  return loaded(found, (notes) => [
    notes.length === 0 && h("p.hint", "None waits. To prepare one, write a note for the GM alone."),
    notes.length === wanted.last && button("Earlier notes", earlier),
    h("ul.matters", notes.map(noteRow)),
  ]);
}

export function preparedNotes() {
  const wanted = draft("prepared", { last: 0 });
  const isOpen = wanted.last > 0;
  const toggle = () => change(wanted, { last: isOpen ? 0 : AT_A_TIME });
  return panel(
    "prepared",
    "Prepared notes",
    button(isOpen ? "Put them away" : "List them", toggle, {
      key: "list",
      "aria-expanded": isOpen,
    }),
    isOpen && listed(wanted),
  );
}
