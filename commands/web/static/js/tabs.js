// What each kind of seat is shown. Its first tab is where it begins.

import { castTab } from "./gm/cast.js";
import { seatsTab } from "./gm/seats.js";
import { tableTab } from "./gm/table.js";
import { historyTab } from "./history/history.js";
import { playTab } from "./player/play.js";
import { receiptAlarm } from "./player/receipt-check.js";
import { sheetTab } from "./player/sheet.js";
import { turnBanner } from "./player/turn.js";
import { reviewTab } from "./review/review.js";
import { screenBanner } from "./review/stepping.js";
import { screenTab } from "./screen/screen.js";

/** @import { Drawn, Page, Tab } from "./core/types.js" */

/** @type {Record<"gm" | "player" | "screen", Tab[]>} */
export const TABS = {
  gm: [tableTab, castTab, reviewTab, historyTab, seatsTab],
  player: [playTab, sheetTab, reviewTab, historyTab],
  screen: [screenTab],
};

/** @type {((page: Page) => Drawn)[]} What stands above whichever tab is open. */
export const BANNERS = [receiptAlarm, turnBanner, screenBanner];

/** @param {string} viewer */
export function kindOfSeat(viewer) {
  if (viewer === "gm") return "gm";
  return viewer === "public" ? "screen" : "player";
}
