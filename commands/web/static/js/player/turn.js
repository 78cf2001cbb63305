// Following the turn, and signalling it to a player who is not looking at the phone.

import { newlyOnTurn, ownOnTurn } from "../core/announcements.js";
import { h } from "../core/dom.js";
import { LocalStore } from "../core/local-store.js";
import { linkTo, place } from "../core/navigation.js";
import { refresh } from "../core/refresh.js";
import { change, draw, state } from "../core/state.js";
import { chip } from "../parts/widgets.js";

/** @import { Page } from "../core/types.js" */

const BUZZ_MS = [120, 80, 120];
const BORROWED_MS = 800; // the chime, and a moment for the speaker to start
/** @type {LocalStore<boolean>} */
const settings = new LocalStore("settings");
/** @type {AudioContext | null} */
let speaker = null;

let wasTapped = false;
let chimeOver = 0;

// A browser lets a page buzz only after a tap, and sound only if that was set up during one.
function wakeSpeaker() {
  wasTapped = true;
  if (!(window.AudioContext && state.page && settings.get("chime"))) return;
  speaker ??= new AudioContext();
  speaker.resume();
}

/**
 * Get past an iPhone's silent switch for the length of a chime. Only "playback" does, and that
 * pauses other apps' music until the speaker is given back.
 * @param {AudioContext} speaker
 */
function borrowSpeaker(speaker) {
  /** @type {{type: string} | undefined} */
  const session = Reflect.get(navigator, "audioSession");
  if (!session) return;
  session.type = "playback";
  speaker.resume();
  clearTimeout(chimeOver);
  chimeOver = setTimeout(() => {
    speaker.suspend();
    session.type = "auto";
  }, BORROWED_MS);
}

function chime() {
  if (!(speaker && settings.get("chime"))) return;
  borrowSpeaker(speaker);
  const [tone, volume, now] = [
    speaker.createOscillator(),
    speaker.createGain(),
    speaker.currentTime,
  ];
  tone.frequency.value = 880;
  volume.gain.setValueAtTime(0.2, now);
  volume.gain.exponentialRampToValueAtTime(0.001, now + 0.5);
  tone.connect(volume).connect(speaker.destination);
  tone.start();
  tone.stop(now + 0.5);
}

/** Draw the switch for a chime, as an iPhone's browser cannot vibrate. */
export function chimeSwitch() {
  const isOn = settings.get("chime");
  return chip("Chime on my turn", isOn, () => {
    settings.put("chime", !isOn);
    wakeSpeaker();
    chime();
    draw();
  });
}

/** @param {Page} page */
const playOf = ({ waiting }) => waiting.address?.replace(/\.\d+$/, "");

/**
 * Return whether the Actor already had nothing queued in this Sequence, and so has been called.
 * @param {string} name
 * @param {Page} page
 * @param {Page} before
 */
function wasIdle(name, page, before) {
  if (page.table.hand?.kind !== "sequence" || playOf(page) !== playOf(before)) return false;
  return before.table.actors.some((actor) => actor.name === name && !actor.plays?.length);
}

/**
 * @param {Page} page
 * @param {Page | null} before
 */
export function followTurn(page, before) {
  if (!before) return;
  const called = newlyOnTurn(page, before).filter((name) => !wasIdle(name, page, before));
  const isCalled = page.table.viewer !== "gm" && called.length > 0;
  if (isCalled) {
    if (wasTapped) navigator.vibrate?.(BUZZ_MS);
    chime();
  }
  const isElsewhere = isCalled && !page.waiting.on_turn.includes(state.who ?? "");
  if (state.who && (isElsewhere || playOf(page) !== playOf(before))) {
    change(state, { who: null });
    refresh();
  }
}

/** @param {Page} page */
export const isCalledOn = (page) => page.table.viewer !== "gm" && ownOnTurn(page).length > 0;

/**
 * Draw "Your turn" above any tab but Play.
 * @param {Page} page
 */
export function turnBanner(page) {
  if (!isCalledOn(page) || ["", "play"].includes(place().tab)) return null;
  const call = linkTo(`Your turn: ${ownOnTurn(page).join(", ")}`, "play");
  return h("aside.banner", { "aria-label": "Your turn" }, h("p", h("b", call)));
}

addEventListener("click", wakeSpeaker);
