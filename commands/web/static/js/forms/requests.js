// A player's request for a try, which the player or the GM may take down.

import { ask, pathOf } from "../core/api.js";
import { errand } from "../core/errand.js";
import { refresh } from "../core/refresh.js";

/** @param {import("../core/types.js").TryRequest} request */
export function requestOf({ player, asked }) {
  const { run, outcome } = errand(`request ${player} ${asked}`);
  const path = pathOf("page/request", { player, asked });
  return { takeDown: () => run(() => ask(path, { method: "DELETE" }).then(refresh)), outcome };
}
