// The latest notes about an Actor, for its sheet.

import { h } from "../core/dom.js";
import { resource } from "../core/resource.js";
import { state } from "../core/state.js";
import { sentences } from "../parts/lines.js";
import { subjectLink } from "./links.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { ActorNotes } from "../core/types.js" */

/** @param {{id: string}} actor */
export function notesOn({ id }) {
  // Every sheet on a page shares the one request.
  const ids = state.page?.table.actors.map((each) => each.id) ?? [];
  /** @type {Resource<ActorNotes[]>} */
  const answer = resource("page/notes", { actor: ids.includes(id) ? ids : id });
  const notes = answer.data?.find(({ actor }) => actor === id);
  if (!notes) return null;
  const all = { text: `All ${notes.count} notes`, anchor: `actor:${id}` };
  return h(
    "div.sheet-notes",
    h("p.caption", "Notes"),
    sentences(notes.latest),
    notes.count > notes.latest.length && h("p", subjectLink(all)),
  );
}
