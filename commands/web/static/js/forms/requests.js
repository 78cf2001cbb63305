// A player's request for a try, which the player or the GM may take down.

import { ask, pathOf } from "../core/api.js";
import { asyncAction } from "../core/async-action.js";
import { refresh } from "../core/refresh.js";

/** @param {import("../core/types.js").TryRequest} request */
export function requestOf({ player, asked }) {
  const { run, outcome } = asyncAction(`request ${player} ${asked}`);
  const path = pathOf("page/request", { player, asked });
  return { takeDown: () => run(() => ask(path, { method: "DELETE" }).then(refresh)), outcome };
}
