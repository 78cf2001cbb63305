// The browser's storage, which it may forbid.

/**
 * Use localStorage, or return undefined where the browser allows none.
 * @template T
 * @param {(storage: Storage) => T} use
 */
export function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
