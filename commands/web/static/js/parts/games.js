// How the pages differ from game to game, but for their controls, which controls.js picks.

/** @import { Table } from "../core/types.js" */

/**
 * @typedef {object} Game
 * @property {string} [title]
 * @property {string} [about]
 * @property {boolean} [hasHands]
 * @property {Record<string, string>} [openers] The forms that set play going, with their buttons.
 */

/** @type {Record<string, Game>} */
export const GAMES = {
  "no-dice": {
    title: "No-Dice",
    about: "Secret bids, turned up together.",
    hasHands: true,
    openers: { try: "A try", hand: "Begin a Hand" },
  },
  "2d6": {
    title: "2d6",
    about: "Checks, contests and combat on two dice.",
    openers: { oppose: "A contest", combat: "Begin a combat" },
  },
};

/** @param {Table} table */
export const gameOf = (table) => GAMES[table.system] ?? {};
