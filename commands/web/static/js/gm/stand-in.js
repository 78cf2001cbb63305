// Acting for a player who has no phone. The GM's device remembers who that is.

import { ownOnTurn } from "../core/announcements.js";
import { LocalStore } from "../core/local-store.js";
import { refresh } from "../core/refresh.js";
import { change, draw, drawNow, state } from "../core/state.js";
import { chip } from "../parts/widgets.js";

/** @import { Page } from "../core/types.js" */

/** @type {LocalStore<boolean>} By player. */
const phoneless = new LocalStore("no phone");

/**
 * Turn the controls to an Actor or a group, and bring them into view.
 * @param {string} name
 */
export async function actFor(name) {
  change(state, { who: name });
  await refresh();
  drawNow();
  document.querySelector("details.idle")?.setAttribute("open", "");
  /** @type {HTMLElement | null} */ (document.querySelector(".controls"))?.focus();
}

/** @param {string} player */
export function phoneSwitch(player) {
  const isOn = phoneless.get(player);
  return chip(`Stand in for ${player}`, isOn, () => {
    phoneless.put(player, !isOn);
    if (state.page) followPhoneless(state.page);
    draw();
  });
}

/**
 * Turn the controls to such a player's Actor when its turn comes, after the GM's own.
 * @param {Page} page
 */
export function followPhoneless(page) {
  if (state.who || ownOnTurn(page).length > 0) return;
  const next = page.roles.find(
    ({ name, stands_in_for: player }) =>
      player && phoneless.get(player) && page.waiting.on_turn.includes(name),
  );
  if (!next) return;
  change(state, { who: next.name });
  refresh();
}
