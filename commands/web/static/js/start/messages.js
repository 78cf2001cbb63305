// On the start page: where each seat's messages go. A URL is never shown again.

import { post, request } from "../core/api.js";
import { asyncAction } from "../core/async-action.js";
import { h } from "../core/dom.js";
import { fetchAgain, loaded, resource } from "../core/resource.js";
import { change, draft } from "../core/state.js";
import { fold } from "../parts/fold.js";
import { button, dropdown, form, submitButton, textField } from "../parts/widgets.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { ListedCampaign, SeatMessages } from "../core/types.js" */

/** @type {Record<string, string>} */
const SEATS = { gm: "The GM", public: "The whole group" };
const ADVICE =
  "Tell a seat when the table waits for it. Give a Discord or Slack webhook's address, or any " +
  "URL of Apprise's, such as ntfys://TOPIC.";

/**
 * @param {string} campaign
 * @param {SeatMessages} messages
 */
function seatRow(campaign, { seat, service, has_failed: hasFailed }) {
  const held = draft(`messages ${campaign} ${seat}`, { url: "" });
  const { run, running, outcome } = asyncAction(`messages ${campaign} ${seat}`);
  const name = SEATS[seat] ?? seat;
  /** @param {string | null} url */
  const setUrl = (url) =>
    run(async () => {
      await post("start/notify", { campaign, seat, url });
      held.url = "";
      fetchAgain();
    });
  const test = () =>
    run(async () => {
      const answer = await request("start/notify/test", { body: { campaign, seat } });
      fetchAgain();
      return (await answer.json()).arrived && "A test has been sent.";
    });
  return h(
    "li",
    { key: `${campaign} ${seat}`, "aria-label": name },
    h("p", h("b", h("bdi", name)), `: ${service ?? "no messages"}`),
    hasFailed && h("p.problem", "The last message did not arrive. Check the URL."),
    service
      ? h(
          "div.row",
          button("Send a test", test, { off: running }),
          button("Stop", () => setUrl(null), { off: running }),
        )
      : form(
          "inline",
          () => setUrl(held.url),
          textField(`URL for ${name}`, held, "url", { spellcheck: false, autocapitalize: "none" }),
          submitButton("Save", running),
        ),
    outcome(),
  );
}

/** @param {ListedCampaign[]} campaigns */
function settings(campaigns) {
  const held = draft("messages", { campaign: campaigns[0].id });
  /** @type {Resource<SeatMessages[]>} */
  const seats = resource("start/notify", held);
  /** @param {SeatMessages} seat */
  const row = (seat) => seatRow(held.campaign, seat);
  const titles = campaigns.map(({ id, campaign }) => [id, campaign]);
  return [
    h("p.hint", ADVICE),
    dropdown("Campaign", held.campaign, titles, (campaign) => change(held, { campaign })),
    loaded(seats, (all) => h("ul.matters", all.map(row))),
  ];
}

/** @param {ListedCampaign[]} campaigns */
export const messageSettings = (campaigns) => fold("Messages", false, () => settings(campaigns));
