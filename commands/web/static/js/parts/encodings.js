// The choice of an encoding, for an uploaded text file that is not UTF-8.

import { dropdown } from "./widgets.js";

const ENCODINGS = [
  ["", "UTF-8"],
  ["cp1252", "Western European (Windows)"],
  ["mac_roman", "Western European (Mac)"],
  ["cp1250", "Central European"],
  ["cp1257", "Baltic"],
  ["cp1251", "Cyrillic"],
  ["cp1253", "Greek"],
  ["cp1254", "Turkish"],
  ["cp1255", "Hebrew"],
  ["cp1256", "Arabic"],
  ["cp874", "Thai"],
  ["cp1258", "Vietnamese"],
  ["cp932", "Japanese"],
  ["cp949", "Korean"],
  ["gb18030", "Simplified Chinese"],
  ["cp950", "Traditional Chinese"],
];

/**
 * @param {string} encoding It is empty for UTF-8.
 * @param {(encoding: string) => void} set
 */
export const encodingField = (encoding, set) => dropdown("Encoding", encoding, ENCODINGS, set);
