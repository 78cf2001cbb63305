// Pages are drawn afresh from the state, then patched into the document. Elements that stay are
// kept, and with them the keyboard's focus, a half-typed text and an open section.

import { hasRightToLeft, inPieces } from "./bidi.js";

/** @import { Drawn } from "./types.js" */
/** @typedef {Record<string, unknown>} Attributes */

const TAKEN_WHOLE = ["bdi", "option", "textarea"];
const PROPERTIES = ["value", "checked"];
const MOST_ANNOUNCED = 20;

/** @type {WeakMap<Node, {key: unknown, live: Attributes}>} `live` is set as properties. */
const made = new WeakMap();

/** @param {unknown[]} children */
const present = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : String(child)));

/**
 * @param {Node | string} child
 * @returns {Node | string}
 */
function readable(child) {
  if (typeof child !== "string" || !hasRightToLeft(child)) return child;
  const pieces = inPieces(child, (piece) => h("bdi", piece));
  return h("span", pieces);
}

/**
 * Make an element, as in h("p.hint", {key, onclick, vars}, "text").
 * Children that are strings become text, so nothing that users type is markup.
 * @param {string} selector
 * @param {...(Drawn | Attributes)} children
 * @returns {HTMLElement}
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const given = children[0]?.constructor === Object ? children.shift() : {};
  const { key, vars, ...attributes } = /** @type {Attributes} */ (given);
  /** @type {Attributes} */
  const live = {};
  if (attributes.class) classes.push(String(attributes.class));
  attributes.class = classes.join(" ") || null;
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on") || PROPERTIES.includes(name)) live[name] = value;
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  for (const [name, value] of Object.entries(vars ?? {})) element.style.setProperty(name, value);
  const shown = present(children);
  element.append(...(TAKEN_WHOLE.includes(tag) ? shown : shown.map(readable)));
  made.set(element, { key, live });
  return Object.assign(element, live);
}

/** @param {Node} node */
function identity(node) {
  const kind = node instanceof Element ? node.classList[0] : "";
  return `${node.nodeName} ${made.get(node)?.key ?? kind ?? ""}`;
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function patchChildren(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const alike = spare.get(identity(node)) ?? [];
    alike.push(node);
    spare.set(identity(node), alike);
  }
  const kept = wanted.map((node) => spare.get(identity(node))?.shift());
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  wanted.forEach((node, place) => {
    const old = kept[place];
    if (old && old === next) next = old.nextSibling;
    else parent.insertBefore(old ?? node, next);
    if (old instanceof HTMLElement && node instanceof HTMLElement) patchElement(old, node);
    else if (old && old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function patchElement(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue; // `open` is the user's
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patchChildren(old, [...fresh.childNodes]);
  const { key, live = {} } = made.get(fresh) ?? {};
  for (const name of Object.keys({ ...made.get(old)?.live, ...live })) {
    if (Reflect.get(old, name) !== live[name]) Reflect.set(old, name, live[name] ?? null);
  }
  made.set(old, { key, live });
}

/**
 * @param {Element} root
 * @param {Drawn} drawn
 */
export function patch(root, drawn) {
  const focused = document.activeElement;
  const region = focused?.closest("section");
  patchChildren(root, [...h("div", [drawn]).childNodes]);
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    // A control that has gone hands the focus to its section, and not to the top of the page.
    (focused.isConnected ? focused : region)?.focus({ preventScroll: true });
  }
}

/**
 * Say something to a screen reader.
 * @param {string} text
 */
export function announce(text) {
  const spoken = document.getElementById("spoken");
  spoken?.append(h("p", text));
  while (spoken && spoken.childElementCount > MOST_ANNOUNCED) spoken.firstChild?.remove();
}

/** Remove what was announced, as a screen reader can go back to it. */
export function clearAnnouncements() {
  const spoken = document.getElementById("spoken");
  if (spoken) spoken.textContent = "";
}
