// One address for every seat: the token decides which page this is.

import { codexTab } from "./codex/codex.js";
import { announceNews } from "./core/announcements.js";
import { safely, section } from "./core/boundary.js";
import { h, patch } from "./core/dom.js";
import { alerts, masthead } from "./core/frame.js";
import { stayLive } from "./core/live.js";
import { place } from "./core/navigation.js";
import { onRefresh } from "./core/refresh.js";
import { forgetUnwanted } from "./core/resource.js";
import { afterDraw, draw, drawNow, drawWith, isOffline, state } from "./core/state.js";
import { token } from "./core/token.js";
import { noteRecorded, recordedNotice } from "./forms/recorded.js";
import { castTab } from "./gm/cast.js";
import { seatsTab } from "./gm/seats.js";
import { followPhoneless } from "./gm/stand-in.js";
import { tableTab } from "./gm/table.js";
import { historyTab } from "./history/history.js";
import { unreadBanner } from "./parts/unread.js";
import { playTab } from "./player/play.js";
import { checkReceipts, receiptAlarm } from "./player/receipt-check.js";
import { sheetTab } from "./player/sheet.js";
import { followTurn, isCalledOn, turnBanner } from "./player/turn.js";
import { reviewTab } from "./review/review.js";
import { screenBanner } from "./review/stepping.js";
import { screenTab } from "./screen/screen.js";
import { startPage } from "./start/start.js";

/** @import { Drawn, Page, Tab } from "./core/types.js" */

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const isHost = token.startsWith("start-");

/** @type {Record<"gm" | "player" | "screen", Tab[]>} Each kind of seat begins at its first. */
const TABS = {
  gm: [tableTab, castTab, codexTab, reviewTab, historyTab, seatsTab],
  player: [playTab, sheetTab, codexTab, reviewTab, historyTab],
  screen: [screenTab],
};

/** @type {((page: Page) => Drawn)[]} What stands above whichever tab is open. */
const BANNERS = [receiptAlarm, turnBanner, unreadBanner, screenBanner, recordedNotice];

/** @param {string} viewer */
function kindOfSeat(viewer) {
  if (viewer === "gm") return "gm";
  return viewer === "public" ? "screen" : "player";
}

/** Draw what is shown until there is a table to show. */
function loadingScreen() {
  let title = "Campaign Ledger";
  let text = isOffline() ? "Offline. Retrying…" : "Taking your seat…";
  if (!token) text = "Open your seat's link, or scan its code on the GM's page.";
  if (state.revoked) {
    const unsent = state.outbox.length ? " What you had not yet sent is kept for it." : "";
    title = "This link no longer works";
    text = isHost
      ? "The start page gets a new link each time the server starts. Use the one that it printed last."
      : `Ask the GM for a new one.${unsent}`;
  }
  patch(root, h("main.loading-screen", h("h1", title), h("p", text)));
}

/** @param {Page} page */
function drawSeat(page) {
  const { table } = page;
  const kind = kindOfSeat(table.viewer);
  const { tab: name, params } = place();
  const tab = TABS[kind].find((each) => each.name === name) ?? TABS[kind][0];
  const call = isCalledOn(page) ? "● Your turn · " : "";
  document.title = `${call}${table.campaign} · ${table.viewer} · ${tab.label}`;
  document.documentElement.className = `for-${kind}`;
  patch(root, [
    section("The heading", () => masthead(table, TABS[kind], tab)),
    section("A warning", alerts),
    BANNERS.map((banner) => section("A notice", () => banner(page))),
    h(
      `main.${kind}.tab-${tab.name}`,
      { key: tab.name, tabindex: -1, "aria-label": tab.label },
      section("This tab", () => tab.draw(page, params)),
    ),
  ]);
}

function paint() {
  if (state.revoked) loadingScreen();
  else if (isHost) patch(root, startPage());
  else if (state.page) drawSeat(state.page);
  else loadingScreen();
}

drawWith(() => {
  safely(paint);
  afterDraw(forgetUnwanted);
});
onRefresh(announceNews);
onRefresh(followTurn);
onRefresh(followPhoneless);
onRefresh(noteRecorded);
onRefresh(checkReceipts);
// A slow phone can handle two taps within one frame, and the second must find the first one drawn.
for (const type of ["click", "input", "keydown", "submit"]) addEventListener(type, drawNow);
addEventListener("hashchange", () => location.reload());
draw();
drawNow(); // before too-old.js looks for a page
if (token && !isHost) stayLive();
