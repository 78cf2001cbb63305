// Reloading a page that was left open while the program changed.

import { keepAllDrafts } from "./state.js";

const YOUNGEST_MS = 5_000; // so that a proxy which keeps an old page causes no frenzy of reloads

/** The hash of the pages' files, which is in this script's own address. */
export const version = import.meta.url.replace(/.*\/static\/(\w+)\/.*/, "$1");
let isReloading = false;

export function reloadForUpgrade() {
  if (isReloading) return;
  isReloading = true;
  addEventListener("pagehide", keepAllDrafts);
  setTimeout(() => location.reload(), YOUNGEST_MS - performance.now());
}
