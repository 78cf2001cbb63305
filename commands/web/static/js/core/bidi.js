// Right-to-left text in a left-to-right sentence. Left to itself, a browser takes the English words
// and numbers in it for part of the sentence, and so puts the rest in the wrong order.

const LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]";
const RIGHT_TO_LEFT = new RegExp(LETTER, "u");
// A quotation, which may hold one of its own, or else a name with its number in a series.
const QUOTATION = String.raw`"(?:\\.|\s"[^\s"][^"]*"|[^"\\])*"`;
const NAME = String.raw`${LETTER}+(?:[ \u200c\u200d]${LETTER}+)*\d*`;
const USERS_TEXT = new RegExp(`(${QUOTATION}|${NAME})`, "u");

/** @param {string} text */
export const hasRightToLeft = (text) => RIGHT_TO_LEFT.test(text);

/**
 * Split a sentence into pieces, and give `isolate` those that have a direction of their own.
 * @param {string} sentence
 * @param {(piece: string) => Node} isolate
 */
export function inPieces(sentence, isolate) {
  return sentence
    .split(USERS_TEXT)
    .map((piece) => (hasRightToLeft(piece) ? isolate(piece) : piece));
}
