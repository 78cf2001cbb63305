// The seat's token, which is the part of its link after the #.

import { stored } from "./storage.js";

/** @param {string} home The number in the address of an icon on the home screen. */
const keyOf = (home) => `token of home ${home}`;

const home = new URLSearchParams(location.search).get("home");
const kept = home && !location.hash && stored((all) => all.getItem(keyOf(home)));
if (kept) history.replaceState(null, "", `${location.pathname}#${kept}`);

export const token = location.hash.match(/^#([\w-]+)$/)?.[1] ?? "";

/** @param {string} home From now on, an address with this number opens this seat. */
export function keepTokenFor(home) {
  stored((all) => all.setItem(keyOf(home), token));
}
