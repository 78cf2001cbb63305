// The GM's list of seats, each with its link and QR code.

import { pause, post, request } from "../api.js";
import { announce, h } from "../dom.js";
import { change, draw, state } from "../state.js";
import { button } from "./widgets.js";

const RETRY_MS = 5_000;

async function fetchLink(seat) {
  state.links.set(seat, null);
  try {
    state.links.set(seat, await post("seats", { seat }));
  } catch {
    await pause(RETRY_MS);
    state.links.delete(seat); // so that the next drawing asks again
  }
  draw();
}

async function replace(seat, name) {
  if (!confirm(`End every link to ${name}? Its open pages stop, and need the new link.`)) return;
  try {
    await request(`seats?${new URLSearchParams({ seat })}`, { method: "DELETE" });
  } catch {
    change(state, { notice: { text: `The link to ${name} may still work. Try again.` } });
    return;
  }
  await fetchLink(seat);
  announce(`${name} has a new link.`);
}

function seatCard(seat) {
  if (!state.links.has(seat)) fetchLink(seat);
  const { link, qr } = state.links.get(seat) ?? {};
  const name = seat === "public" ? "Shared screen" : seat;
  return h(
    "li",
    { key: seat },
    h("h3", name),
    link && h("img", { src: qr, alt: `QR code of the link for ${name}`, width: 176, height: 176 }),
    link && h("a", { href: link, target: "_blank", "aria-label": `Link for ${name}` }, link),
    button("Revoke", () => replace(seat, name), { class: "quiet", "aria-label": `Revoke ${name}` }),
  );
}

export function linksShortcut() {
  return button("Players' links", () => {
    const section = document.querySelector(".links");
    section.open = true;
    section.querySelector("summary").focus();
    section.scrollIntoView();
  });
}

export function links(table) {
  const seats = [...table.players, "public"].map(seatCard);
  const local = state.links.get("public")?.link.match(/^http:\/\/(127\.0\.0\.1|localhost)[:/]/);
  return h(
    "details.links.panel",
    { open: "" },
    h("summary", h("h2", "Links to the seats")),
    h(
      "p.hint",
      "A link shows its seat's face-down cards, so let each player scan only their own. ",
      local && [
        "These work only on this computer. For phones, run ",
        h("code", "ledger serve --lan"),
        ".",
      ],
    ),
    h("ul", seats),
  );
}
