// Keeping the screen awake while a Hand, Sequence or combat is open, where the browser can.

import { state } from "./state.js";

/** @type {WakeLockSentinel | null} */
let lock = null;
let settled = Promise.resolve();

async function settle() {
  const table = state.page?.table;
  const isOpen = table?.hand || table?.combat || table?.set_aside.length;
  if (!isOpen || state.revoked || document.hidden) await lock?.release();
  else if (!lock || lock.released) lock = await navigator.wakeLock?.request("screen");
}

/** Take the lock or let it go. A phone that is saving its battery may refuse. */
export function keepAwake() {
  settled = settled.then(settle).catch(() => {});
}

// The browser takes the lock away from a tab that goes out of sight.
document.addEventListener("visibilitychange", keepAwake);
