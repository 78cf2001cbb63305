// Files that leave the page. A download needs the token's header, so it cannot be a plain link.

import { pathOf, request } from "./api.js";
import { h } from "./dom.js";

/** @import { Query } from "./api.js" */

const KEPT_MS = 60_000; // a phone may take this long to ask where the file should go

/**
 * @param {Blob} contents
 * @param {string} name
 * @returns {string} What to tell the user.
 */
export function save(contents, name) {
  const address = URL.createObjectURL(contents);
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), KEPT_MS);
  if (isSecureContext) return `Downloaded ${name}`;
  return `Your browser may call ${name} insecure, as this page is plain HTTP. Choose Keep to save it.`;
}

/**
 * @param {string} route
 * @param {Query} query
 * @returns {Promise<string>} What to tell the user.
 */
export async function download(route, query) {
  const response = await request(pathOf(route, query));
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const name = decodeURIComponent(
    disposition.match(/filename\*=UTF-8''([^;]+)/i)?.[1] ?? "campaign",
  );
  return save(await response.blob(), name);
}

/**
 * Show a chronicle in a new tab. It runs only its own script, by its policy and by this page's.
 * @param {string} route
 * @param {Query} query
 * @returns {Promise<string>} What to tell the user.
 */
export async function openAsPage(route, query) {
  const tab = window.open(); // a browser allows this only during the tap
  if (!tab) return "Allow this page to open a tab, and try again.";
  tab.opener = null;
  try {
    const contents = await (await request(pathOf(route, query))).blob();
    tab.location.href = URL.createObjectURL(new Blob([contents], { type: "text/html" }));
  } catch (error) {
    tab.close();
    throw error;
  }
  return "It is open in a new tab.";
}
