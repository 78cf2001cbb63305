// All that a page shows. Change it, then call draw().

export const state = {
  table: null, // from /api/table
  choices: null, // from /api/choices, for the Actor whose controls are shown
  log: [], // the latest entries, oldest first
  links: new Map(), // the GM's page: each seat's link
  online: true,
  shutOut: false, // the link opens no seat
  outbox: [], // lines that the server has yet to answer
  busy: false, // a button has just sent a line
  notice: null, // why the last line was refused: { text, line }
  who: null, // the Actor or group picked by hand; without one, the controls follow the turn
  drafts: new Map(), // what is half made, by name
};

let painter = () => {};

export function drawWith(paint) {
  painter = paint;
}

export function draw() {
  painter();
}

export function change(target, changes) {
  Object.assign(target, changes);
  draw();
}

/** A form's contents. They outlast any update of the table, until they are discarded. */
export function draft(name, blank) {
  if (!state.drafts.has(name)) state.drafts.set(name, blank);
  return state.drafts.get(name);
}

export function discard(name) {
  state.drafts.delete(name);
}
