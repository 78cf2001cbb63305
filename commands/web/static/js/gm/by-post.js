// For the GM of a game from afar: who keeps the table waiting, and whose messages do not arrive.

import { post } from "../core/api.js";
import { asyncAction } from "../core/async-action.js";
import { h } from "../core/dom.js";
import { draw } from "../core/state.js";
import { button } from "../parts/widgets.js";

/** @import { AwaitedPlayer, Page } from "../core/types.js" */

const MINUTE_MS = 60_000;

/** @param {string} since */
function timeSince(since) {
  const minutes = Math.floor((Date.now() - Date.parse(since)) / MINUTE_MS);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  if (hours >= 2) return `${hours} hours`;
  return minutes >= 2 ? `${minutes} minutes` : "a moment";
}

/** @param {AwaitedPlayer} awaited */
function awaitedRow({ player, since, gets_messages: getsMessages }) {
  const { run, running, outcome } = asyncAction(`remind ${player} ${since}`);
  const remind = () =>
    run(async () => {
      await post("reminders", { player });
      return "A reminder is on its way.";
    });
  return h(
    "li",
    { key: player },
    h(
      "div.reminder",
      h("p", "Waiting for ", h("b", h("bdi", player)), `, for ${timeSince(since)}`),
      getsMessages
        ? button("Remind", remind, { off: running, "aria-label": `Remind ${player}` })
        : h("small", "gets no reminders"),
    ),
    outcome(),
  );
}

/** @param {Page["waiting"]} waiting */
export const awaitedPlayers = ({ awaited }) =>
  awaited.length > 0 && h("ul.awaited", awaited.map(awaitedRow));

/** @param {string[]} seats */
export const undelivered = (seats) =>
  h(
    "p.problem",
    `The last message to ${seats.join(", ")} did not arrive. `,
    "Tell them yourself, and check the URL under Messages on the start page.",
  );

setInterval(draw, MINUTE_MS); // the waits grow with no new entry
