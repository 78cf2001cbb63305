// What stands round every tab: where we are, the tabs, and whether lines are getting through.

import { h } from "./dom.js";
import { linkTo } from "./navigation.js";
import { giveUp } from "./outbox.js";
import { change, isOffline, state } from "./state.js";

/** @import { Unsent } from "./state.js" */
/** @import { Tab, Table } from "./types.js" */

const SEATS = new Map([
  ["gm", "GM"],
  ["public", "Shared screen"],
]);

function connection() {
  if (isOffline()) return "offline";
  return state.stream === "open" ? "live" : "connecting";
}

/**
 * @param {Tab[]} tabs
 * @param {Tab} open
 */
function tabBar(tabs, open) {
  const links = tabs.map((tab) =>
    linkTo(tab.label, tab.name, {}, { key: tab.name, "aria-current": tab === open && "page" }),
  );
  return tabs.length > 1 && h("nav.tabs", { "aria-label": "Tabs" }, links);
}

/**
 * @param {Table} table
 * @param {Tab[]} tabs
 * @param {Tab} open
 */
export function masthead(table, tabs, open) {
  const session = table.session && `Session ${table.session.number}`;
  const seat = SEATS.get(table.viewer) ?? table.viewer;
  return h(
    "header.masthead",
    h("h1", h("bdi", table.campaign)),
    h("p.where", session, session && table.scene && " · ", h("bdi", table.scene)),
    tabBar(tabs, open),
    h("p.seat", { class: connection() }, seat, h("span.unseen", `, ${connection()}`)),
  );
}

/** @param {Unsent} item */
function unsentLine(item) {
  const warning = "Stop sending this? It may have been recorded already, so check the log.";
  return h(
    "div.unsent",
    { key: item.key },
    h("p", h("b", "Waiting to send"), h("code", item.line)),
    h("button", { type: "button", onclick: () => confirm(warning) && giveUp(item) }, "Give up"),
  );
}

/** @param {{text: string, why?: string, line?: string}} notice */
function refusal({ text, why = text, line }) {
  return h(
    "div.refused",
    h(
      "div",
      h("p", h("b", "Not recorded. "), text, line && h("code", line)),
      why !== text && h("details.why", h("summary", "Why?"), h("p", why)),
    ),
    h("button", { type: "button", onclick: () => change(state, { notice: null }) }, "Dismiss"),
  );
}

export function alerts() {
  const { outbox, notice } = state;
  const offline = isOffline();
  return h(
    "div.alerts",
    h(
      "div",
      { role: "status" },
      offline && h("p.offline", h("b", "Offline. "), "The table may have moved on. Reconnecting…"),
      outbox.filter((item) => item.delayed || offline).map(unsentLine),
    ),
    h("div", { role: "alert" }, notice && refusal(notice)),
  );
}
