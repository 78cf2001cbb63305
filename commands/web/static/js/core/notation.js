// Writing the notation. Every name is quoted, as a quoted word is never taken for a keyword.

/** @param {string} text */
export const quote = (text) => `"${text.replace(/["\\]/g, "\\$&").replace(/\r?\n/g, "\\n")}"`;

/** @param {string[]} names */
export const list = (names) => names.map(quote).join(",");

/**
 * Join a line from its parts, less those that do not apply.
 * @param {...unknown} parts
 */
export const words = (...parts) => parts.flat().filter(Boolean).join(" ");

/**
 * Return a keyword and its names, if there are any.
 * @param {string} keyword
 * @param {string[]} names
 */
export const clause = (keyword, names) => names.length > 0 && `${keyword} ${list(names)}`;

/** @param {string} text */
export const reason = (text) => text.trim() && quote(text.trim());

/** @param {string} text */
export const purpose = (text) => reason(text) && `for ${reason(text)}`;

/** @param {number} number */
export const signed = (number) => (number < 0 ? `${number}` : `+${number}`);

/** @param {Record<string, number>} bids */
export const points = (bids) =>
  words(Object.entries(bids).map(([stat, count]) => count > 0 && `${stat} ${count}`));
