// An icon on a phone's home screen, which opens the seat that it was made from.
//
// Safari gives an icon storage of its own, but keeps the page's whole address if the manifest names
// none. Chrome wants one named, and on Android sends it to Google. So that one holds no token, but
// a random number under which this browser keeps the token.

import { h } from "./dom.js";
import { LocalStore } from "./local-store.js";
import { keepTokenFor } from "./token.js";

/** @type {LocalStore<string>} It outlasts a link, so opening a new one mends the icon. */
const icons = new LocalStore("home screen");

export function offerHomeScreen() {
  if (location.protocol !== "https:" || document.querySelector("link[rel=manifest]")) return;
  const manifest = new URL("../../manifest.json", import.meta.url);
  const isSafari = "standalone" in navigator;
  if (!isSafari) {
    const home = icons.get("number") ?? crypto.getRandomValues(new Uint32Array(4)).join("");
    icons.put("number", home);
    keepTokenFor(home);
    manifest.searchParams.set("home", home);
  }
  document.head.append(h("link", { rel: "manifest", href: manifest }));
}
