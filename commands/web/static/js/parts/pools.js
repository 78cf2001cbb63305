// An Actor's pools, as tokens.

import { h } from "../core/dom.js";

/** @import { Actor, Pool } from "../core/types.js" */

/** @type {(keyof Pool)[]} */
const PLACES = ["available", "bid", "spent", "damage"];
const MOST_TOKENS = 20;
const FIVE = 5;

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

/**
 * @param {Pick<Actor, "pools">} actor
 * @param {Record<string, number>} [bidding] Points to show as bid, though they are not yet.
 */
export function pools(actor, bidding = {}) {
  const rows = Object.entries(actor.pools ?? {}).map(([stat, pool]) => {
    const moved = Math.min(bidding[stat] ?? 0, pool.available);
    const shown = { ...pool, available: pool.available - moved, bid: pool.bid + moved };
    const told = PLACES.filter((place) => shown[place]).map((place) => `${shown[place]} ${place}`);
    return h(
      "div.pool",
      { key: stat, role: "img", "aria-label": `${stat}: ${told.join(", ") || "no points"}` },
      h("b", stat.toUpperCase()),
      h("span.count", shown.available),
      h("span.tokens", tokens(shown)),
    );
  });
  return rows.length > 0 && h("div.pools", rows);
}

export function legend() {
  const keys = PLACES.map((place) => h("span", h("i.token", { class: place }), place));
  return h("p.legend", { "aria-hidden": true }, keys);
}
