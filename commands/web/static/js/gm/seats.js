// The GM's Seats tab: each seat's link and QR code.

import { ask, pathOf } from "../core/api.js";
import { announce, h } from "../core/dom.js";
import { loaded, resource } from "../core/resource.js";
import { change, draft, state } from "../core/state.js";
import { button, panel } from "../parts/widgets.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { SeatLink, Tab } from "../core/types.js" */

const LOOPBACK = /^http:\/\/(127\.0\.0\.1|localhost)[:/]/;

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

/** @param {SeatLink} seatLink */
function seatCard({ seat, link, qr }) {
  const name = seat === "public" ? "Shared screen" : seat;
  // One code is shown at a time, or a player's camera could open a neighbour's seat.
  const shown = draft("code", { seat: "" });
  return h(
    "li",
    { key: seat },
    h("h3", name),
    shown.seat === seat
      ? h("img", { src: qr, alt: `QR code of the link for ${name}`, width: 176, height: 176 })
      : button("Show the code", () => change(shown, { seat }), {
          "aria-label": `Show the code for ${name}`,
        }),
    h(
      "p",
      { role: "group", "aria-label": `Link for ${name}` },
      h("a", { href: link, target: "_blank" }, link),
    ),
    button("Revoke", () => revoke(seat, name), { class: "quiet", "aria-label": `Revoke ${name}` }),
  );
}

/** @type {Tab} */
export const seatsTab = {
  name: "seats",
  label: "Seats",
  draw({ table }) {
    const body = { seats: [...table.players, "public"] };
    /** @type {Resource<SeatLink[]>} A revocation comes with a nudge, which fetches them anew. */
    const links = resource("page/seats", {}, { body, entries: false });
    return panel(
      "links",
      "Links to the seats",
      h(
        "p.hint",
        "A link shows its seat's secrets, so let each player scan only their own. ",
        LOOPBACK.test(links.data?.[0].link ?? "") && [
          "These work only on this computer. For phones, run ",
          h("code", "ledger serve --lan"),
          ".",
        ],
      ),
      loaded(links, (all) => h("ul", all.map(seatCard))),
    );
  },
};
