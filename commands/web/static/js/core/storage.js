// The browser's storage, which it may forbid.

/**
 * Use a storage, or return undefined where the browser allows none.
 * @template T
 * @param {(storage: Storage) => T} use
 * @param {"localStorage" | "sessionStorage"} [which]
 */
export function stored(use, which = "localStorage") {
  try {
    return use(window[which]);
  } catch {
    return undefined;
  }
}
