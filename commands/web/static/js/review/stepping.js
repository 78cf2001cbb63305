// The Review tab while it shows one replay.

import { keptSession, replayLink } from "../codex/links.js";
import { ask, post } from "../core/api.js";
import { asyncAction } from "../core/async-action.js";
import { section } from "../core/boundary.js";
import { h } from "../core/dom.js";
import { go, linkTo } from "../core/navigation.js";
import { refresh } from "../core/refresh.js";
import { loaded } from "../core/resource.js";
import { state } from "../core/state.js";
import { sessionName } from "../parts/sessions.js";
import { button, chip, panel } from "../parts/widgets.js";
import { disputeButton, disputeForm, disputeRow } from "./disputes.js";
import { amendedTo, beforeAndAfter, replayOf, replayStep } from "./replay.js";
import { whatIf } from "./what-if.js";

/** @import { Page } from "../core/types.js" */
/** @import { Replay } from "./replay.js" */

/** @type {Promise<unknown>} */
let following = Promise.resolve();

/**
 * Do the work after all that was asked before it, so that the screen follows quick steps in order.
 * @param {() => unknown} work
 */
function inTurn(work) {
  following = following.then(work);
}

/** @param {{at: string, step: number} | null} shown */
async function putOnScreen(shown) {
  await (shown ? post("page/screen", shown) : ask("page/screen", { method: "DELETE" }));
  await refresh();
}

/**
 * Remind the GM of the replay on the shared screen, which hides the table until it is taken down.
 * @param {Page} page
 */
export function screenBanner({ table, shown }) {
  if (!shown || table.viewer !== "gm") return null;
  const { run, outcome } = asyncAction("screen");
  return h(
    "aside.banner",
    { "aria-label": "The shared screen" },
    h("p", "The shared screen is showing ", replayLink("a replay", shown.at), "."),
    button("Show the table again", () => run(() => putOnScreen(null))),
    outcome(),
  );
}

/**
 * @param {Page} page
 * @param {Replay} replay
 * @param {Record<string, string>} params
 */
function stepping({ table, shown }, replay, params) {
  const { address: at, title, steps, hand_rounds: rounds } = replay;
  const step = Math.max(0, Math.min(Math.trunc(Number(params.step)) || 0, steps.length - 1));
  const isGm = table.viewer === "gm";
  const isShown = isGm && shown?.at === at;
  const { run, outcome } = asyncAction("replay");
  /** @param {number} to */
  const stepTo = (to) => {
    go("review", { ...params, step: String(to) }, { replace: true });
    // It may have been put on the screen meanwhile, so that is asked when this step's turn comes.
    inTurn(() => isGm && state.page?.shown?.at === at && run(() => putOnScreen({ at, step: to })));
  };
  /** @param {string} round */
  const roundLink = (round) => {
    const name = `Round ${round.split(".")[2]}`;
    return round === at ? h("b", name) : replayLink(name, round);
  };
  return panel(
    "replay",
    title,
    h("p.hint", sessionName(replay.session)),
    rounds.length > 1 && h("p.row.other-rounds", rounds.map(roundLink)),
    steps.length > 1 && [
      h(
        "div.row",
        { role: "group", "aria-label": "Steps" },
        steps.map((each, place) => chip(each.title, place === step, () => stepTo(place))),
      ),
      h(
        "div.steps",
        button("Step back", () => stepTo(step - 1), { off: step === 0 }),
        button("Next step", () => stepTo(step + 1), {
          off: step === steps.length - 1,
          class: "primary",
        }),
      ),
    ],
    h(
      "div",
      { "aria-live": "polite" },
      steps[step] ? replayStep(steps[step]) : h("p.hint", "Nothing has happened in it yet."),
    ),
    amendedTo(replay.amended),
    isGm &&
      !isShown &&
      button("Show on the shared screen", () => inTurn(() => run(() => putOnScreen({ at, step })))),
    outcome(),
  );
}

/**
 * @param {Page} page
 * @param {Replay} replay
 */
function disputed({ table }, { address: at, disputes }) {
  const rows = disputes.map((dispute) => disputeRow(table, dispute, { linked: false }));
  return panel(
    "disputes",
    "Disputes",
    rows.length ? h("ul.matters", rows) : h("p.hint", "Nobody has disputed this."),
    disputeButton(at, "this"),
    disputeForm(at),
  );
}

/**
 * @param {Page} page
 * @param {Record<string, string>} params
 */
export function replaying(page, params) {
  /** @param {Replay} replay */
  const show = (replay) => {
    const table = beforeAndAfter(replay);
    return [
      h(
        "div.column",
        { key: "told" },
        section("The replay", () => stepping(page, replay, params)),
        section("The disputes", () => disputed(page, replay)),
      ),
      h(
        "div.column",
        { key: "argued" },
        replay.ways.length > 0 &&
          section("The what-if", () => whatIf(page, replay, "correct" in params)),
        table && panel("standing", "The table", table),
      ),
    ];
  };
  return [
    h("p.way-back", linkTo("← All Rounds and disputes", "review", keptSession())),
    loaded(replayOf(params.at), show),
  ];
}
