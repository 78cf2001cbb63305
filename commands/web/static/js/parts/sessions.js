// Choosing a session, and saying which one something happened in.

import { h } from "../core/dom.js";
import { go, place } from "../core/navigation.js";
import { resource } from "../core/resource.js";
import { dropdown } from "./widgets.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { SessionHeading } from "../core/types.js" */

/** @returns {Resource<SessionHeading[]>} */
export const sessions = () => resource("page/sessions");

/**
 * Draw the list of sessions. The choice is kept in the address, so that Back returns to it.
 * @param {string} unchosen What is shown until one is chosen.
 */
export function sessionPicker(unchosen) {
  const { tab, params } = place();
  const { session = "", ...others } = params;
  const options = (sessions().data ?? []).map(({ number, heading }) => [`${number}`, heading]);
  /** @param {string} to */
  const pick = (to) => go(tab, to ? { ...others, session: to } : others, { replace: true });
  return (
    options.length > 1 &&
    h("div.extent", dropdown("Session", session, [["", unchosen], ...options.reverse()], pick))
  );
}

/** @param {number | null} number */
export function sessionName(number) {
  if (!number) return "Between sessions";
  const found = sessions().data?.find((each) => each.number === number);
  return found ? [h("bdi", found.heading), h("small.day", ` · ${found.day}`)] : `Session ${number}`;
}
