// An Actor's pools, as tokens.

import { h } from "../core/dom.js";
import { button, stepper } from "./widgets.js";

/** @import { Actor, Pool } from "../core/types.js" */

/** @type {(keyof Pool)[]} */
const PLACES = ["available", "bid", "spent", "damage"];
const MOST_TOKENS = 20;
const FIVE = 5;
const MOST_ACROSS = 7; // tokens that a thumb can tell apart, on the narrowest phone

/** @param {Pool} pool */
function tokens(pool) {
  if (pool.maximum > MOST_TOKENS) {
    return PLACES.filter((place) => pool[place]).map((place) =>
      h("span.heap", h("i.token", { class: place }), `×${pool[place]}`),
    );
  }
  const places = PLACES.flatMap((place) => Array(pool[place]).fill(place));
  const all = places.map((place) => h("i.token", { class: place }));
  return Array.from({ length: Math.ceil(all.length / FIVE) }, (_, nth) =>
    h("span.five", all.slice(nth * FIVE, (nth + 1) * FIVE)),
  );
}

/** @param {Pick<Actor, "pools">} actor */
export function pools(actor) {
  const rows = Object.entries(actor.pools ?? {}).map(([stat, pool]) => {
    const told = PLACES.filter((place) => pool[place]).map((place) => `${pool[place]} ${place}`);
    return h(
      "div.pool",
      { key: stat, role: "img", "aria-label": `${stat}: ${told.join(", ") || "no points"}` },
      h("b", stat.toUpperCase()),
      h("span.count", pool.available),
      h("span.tokens", tokens(pool)),
    );
  });
  return rows.length > 0 && h("div.pools", rows);
}

/**
 * Draw the points that can be bid. Tapping one bids up to it, and tapping the last takes it back.
 * @param {string} stat
 * @param {number} bid
 * @param {{least: number, most: number}} bounds
 * @param {(bid: number) => void} set
 */
export function biddingPool(stat, bid, { least, most }, set) {
  if (most > 2 * MOST_ACROSS) return stepper(stat, bid, least, most, set);
  const across = Math.ceil(most / Math.ceil(most / MOST_ACROSS)) || 1;
  const buttons = Array.from({ length: most }, (_, below) => {
    const count = below + 1;
    const onclick = () => set(count === bid ? Math.max(least, below) : count);
    return h(
      "button",
      {
        type: "button",
        "aria-label": `Bid ${count} ${stat}`,
        "aria-current": count === bid,
        onclick,
      },
      h("b.token", { class: count <= bid ? "bid" : "available" }, count),
    );
  });
  // With no token left to tap, a bid that damage has overtaken could not be taken back.
  const none = bid > least ? button(`Bid no ${stat}`, () => set(least)) : h("p.hint", "None left");
  return h(
    "div.bidding",
    { key: stat, role: "group", "aria-label": stat },
    h("p", stat, " ", h("b", bid)),
    most > 0 ? h("div.tokens", { vars: { "--across": across } }, buttons) : none,
  );
}

export function legend() {
  const keys = PLACES.map((place) => h("span", h("i.token", { class: place }), place));
  return h("p.legend", { "aria-hidden": true }, keys);
}
