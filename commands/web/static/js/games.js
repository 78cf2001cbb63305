// How the pages differ from game to game. A game that is not listed is played by typing.

const GAMES = {
  "no-dice": { controls: "cards", hasHands: true, actsInGroups: true, faceDown: "BidPlaced" },
  "2d6": { controls: "dice", gmActsForAll: true },
};

export const gameOf = (table) => GAMES[table.system] ?? {};
