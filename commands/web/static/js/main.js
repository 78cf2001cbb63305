// One address for every seat: the token decides which page this is.

import { token } from "./api.js";
import { h, patch } from "./dom.js";
import { stayLive } from "./live.js";
import { gmPage } from "./pages/gm.js";
import { playerPage } from "./pages/player.js";
import { fitScreen, screenPage } from "./pages/screen.js";
import { alerts, masthead } from "./parts/frame.js";
import { draw, drawWith, state } from "./state.js";

const doorstep = (title, text) => h("main.doorstep", h("h1", title), h("p", text));

function page() {
  const { table } = state;
  if (!token) {
    return doorstep("Campaign Ledger", "Open your seat's link, or scan its code on the GM's page.");
  }
  if (state.shutOut) {
    const unsent = state.outbox.length ? " What you had not yet sent is kept for it." : "";
    return doorstep("This link no longer works", `Ask the GM for a new one.${unsent}`);
  }
  if (!table) {
    return doorstep("Campaign Ledger", state.online ? "Taking your seat…" : "Offline. Retrying…");
  }
  const own = { gm: gmPage, public: screenPage };
  const body = Object.hasOwn(own, table.viewer) ? own[table.viewer] : playerPage;
  document.title = `${table.campaign} · ${table.viewer}`;
  return [masthead(table), alerts(), body(table)];
}

drawWith(() => {
  patch(document.getElementById("page"), [page()]);
  fitScreen();
});
addEventListener("resize", fitScreen);
addEventListener("hashchange", () => location.reload());
draw();
if (token) stayLive();
