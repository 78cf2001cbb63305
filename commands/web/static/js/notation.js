// Writing the notation. Every name is quoted, as a quoted word is never taken for a keyword.

export const quote = (text) => `"${text.replace(/["\\]/g, "\\$&").replace(/\r?\n/g, "\\n")}"`;

export const list = (names) => names.map(quote).join(",");

/** A line from its parts, less those that do not apply. */
export const words = (...parts) => parts.flat().filter(Boolean).join(" ");

/** A keyword and its names, if there are any. */
export const clause = (keyword, names) => names.length > 0 && `${keyword} ${list(names)}`;

export const reason = (text) => text.trim() && quote(text.trim());

export const signed = (number) => (number < 0 ? `${number}` : `+${number}`);

export const points = (bids) =>
  words(Object.entries(bids).map(([stat, count]) => count > 0 && `${stat} ${count}`));
