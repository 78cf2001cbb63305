// Links to the codex and to replays. Each keeps the chosen session.

import { h } from "../core/dom.js";
import { linkTo, place } from "../core/navigation.js";
import { state } from "../core/state.js";

/** @import { Drawn, Link } from "../core/types.js" */

/** Return the chosen session as a link's parameters, so that it stays chosen. */
export function keptSession() {
  const { session } = place().params;
  return /** @type {Record<string, string>} */ (session ? { session } : {});
}

/**
 * Draw words that the server has marked. The shared screen has no codex, so there they are plain.
 * @param {Link} link
 */
export function subjectLink({ text, anchor }) {
  const name = h("bdi", { class: text.includes("-") ? "hyphenated" : null }, text);
  if (state.page?.table.viewer === "public") return name;
  return linkTo(name, "codex", { of: anchor, ...keptSession() }, { class: "name-link" });
}

/**
 * @param {Drawn} text
 * @param {string} at An entry's number or a Round's address.
 */
export const replayLink = (text, at) =>
  state.page?.table.viewer === "public" ? text : linkTo(text, "review", { at, ...keptSession() });

/**
 * Draw a name that leads to its page: an Actor's by its id, and any other by the name alone.
 * @param {{name: string, id?: string}} subject
 */
export const nameLink = ({ name, id }) =>
  subjectLink({ text: name, anchor: id ? `actor:${id}` : `name:${name}` });
