// Fetching the table, the choices and the log, and showing them together.

import { acting, actorNamed, isOwn } from "./acting.js";
import { get, Refusal } from "./api.js";
import { announce } from "./dom.js";
import { gameOf } from "./games.js";
import { change, state } from "./state.js";

const LOG_PAGE = 30;
let running = Promise.resolve();
let queued = null;

/** One at a time. All who ask while one is under way share the next. */
export function refresh() {
  queued ??= running.then(() => {
    queued = null;
    return load();
  });
  running = queued.catch(() => {});
  return queued;
}

async function load() {
  const before = state.table;
  const table = await get("table");
  const [choices, log] = await Promise.all([choicesAt(table), logAt(table)]);
  change(state, { table, choices, log });
  if (before) tellNews(before, table, log);
}

async function choicesAt(table) {
  const who = acting(table, state.who);
  try {
    return who && (await get("choices", { actor: who.lead.name }));
  } catch (error) {
    if (error instanceof Refusal) return null; // the Actor has just gone, and an update follows
    throw error;
  }
}

const logPage = (query) => get("log", { last: LOG_PAGE, struck: true, ...query });

async function logAt({ entry: upto }) {
  const after = state.log.at(-1)?.entry ?? 0;
  if (after === upto) return state.log;
  if (after < upto && upto - after < LOG_PAGE) {
    const news = await logPage({ after, upto });
    const strikes = news.some(({ events }) => events[0].type === "EntriesStruck");
    if (!strikes) return [...state.log, ...news].slice(-Math.max(LOG_PAGE, state.log.length));
  }
  return logPage({ upto });
}

export async function loadEarlier() {
  const first = state.log[0].entry;
  const earlier = await logPage({ upto: first - 1 });
  if (state.log[0].entry === first) change(state, { log: [...earlier, ...state.log] });
}

function tellNews(before, table, log) {
  // A phone that is read aloud must not tell the room its own face-down cards.
  const news = log.filter(({ entry, passed_over }) => entry > before.entry && !passed_over);
  for (const { events, brief } of news.slice(-5)) {
    const bid = events.find(({ type }) => type === gameOf(table).faceDown);
    const names = bid?.actors.map(({ name }) => name).join(", ");
    announce(bid ? `${names} played face down.` : brief.join(" "));
  }
  const wasOnTurn = (before.turn === table.turn && before.hand?.on_turn) || [];
  const own = (table.hand?.on_turn ?? []).filter(
    (name) => !wasOnTurn.includes(name) && isOwn(table, actorNamed(table, name)),
  );
  if (own.length) announce(`Your turn: ${own.join(", ")}.`);
}
