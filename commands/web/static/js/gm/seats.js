// The GM's Seats tab: each seat's link and QR code.

import { ask, causeOf, pathOf, pause, post } from "../core/api.js";
import { announce, h } from "../core/dom.js";
import { place } from "../core/navigation.js";
import { loaded } from "../core/resource.js";
import { change, draw, state } from "../core/state.js";
import { button, panel } from "../parts/widgets.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { SeatLink, Tab } from "../core/types.js" */

const LOOPBACK = /^http:\/\/(127\.0\.0\.1|localhost)[:/]/;
const RETRY_MS = 3_000;

/** @type {Map<string, Resource<SeatLink>>} */
const links = new Map();
/** @type {string | null} What the links were issued for. A revocation comes with a nudge. */
let issuedFor = null;

/** @type {(seat: string) => Resource<SeatLink>} */
const linkOf = (seat) => links.get(seat) ?? { data: null, error: null };

/** Have each seat's link issued while the GM has this tab open, and forget them otherwise. */
export function issueLinks() {
  const table = state.page?.table;
  if (table?.viewer !== "gm" || place().tab !== "seats") {
    links.clear();
    issuedFor = null;
    return;
  }
  const now = JSON.stringify([state.nudges, table.players]);
  if (issuedFor === now) return;
  issuedFor = now;
  for (const seat of [...table.players, "public"]) issueLink(seat, now);
}

/**
 * @param {string} seat
 * @param {string} asked The value of `issuedFor`. An answer to an earlier one is dropped.
 */
async function issueLink(seat, asked) {
  while (issuedFor === asked && !state.revoked) {
    const link = await post("seats", { seat }).then(
      (data) => ({ data, error: null }),
      (error) => ({ data: null, error: causeOf(error) }),
    );
    if (issuedFor === asked) links.set(seat, link);
    draw();
    if (link.data) return;
    await pause(RETRY_MS);
  }
}

/**
 * @param {string} seat
 * @param {string} name
 */
async function revoke(seat, name) {
  if (!confirm(`End every link to ${name}? Its open pages stop, and need the new link.`)) return;
  try {
    await ask(pathOf("seats", { seat }), { method: "DELETE" });
    announce(`${name} has a new link.`);
  } catch {
    change(state, { notice: { text: `The link to ${name} may still work. Try again.` } });
  }
}

/** @param {string} seat */
function seatCard(seat) {
  const name = seat === "public" ? "Shared screen" : seat;
  return h(
    "li",
    { key: seat },
    h("h3", name),
    loaded(linkOf(seat), ({ link, qr }) => [
      h("img", { src: qr, alt: `QR code of the link for ${name}`, width: 176, height: 176 }),
      h(
        "p",
        { role: "group", "aria-label": `Link for ${name}` },
        h("a", { href: link, target: "_blank" }, link),
      ),
    ]),
    button("Revoke", () => revoke(seat, name), { class: "quiet", "aria-label": `Revoke ${name}` }),
  );
}

/** @type {Tab} */
export const seatsTab = {
  name: "seats",
  label: "Seats",
  draw: ({ table }) =>
    panel(
      "links",
      "Links to the seats",
      h(
        "p.hint",
        "A link shows its seat's face-down cards, so let each player scan only their own. ",
        LOOPBACK.test(linkOf("public").data?.link ?? "") && [
          "These work only on this computer. For phones, run ",
          h("code", "ledger serve --lan"),
          ".",
        ],
      ),
      h("ul", [...table.players, "public"].map(seatCard)),
    ),
};
