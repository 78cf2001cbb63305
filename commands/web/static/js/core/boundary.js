// A fault in one part of a page costs that part, and no more.

import { h } from "./dom.js";

/** @import { Drawn } from "./types.js" */

/**
 * Draw a section, or a notice in its place if it throws. It is tried again at each drawing.
 * @param {string} what Such as "The results".
 * @param {() => Drawn} draw
 * @returns {Drawn}
 */
export function section(what, draw) {
  try {
    return draw();
  } catch (error) {
    console.error(error);
    return h("p.fault.panel", `${what} could not be shown. If this lasts, reload the page.`);
  }
}

/**
 * Do some work, and only log an error that it throws.
 * @param {() => unknown} work
 */
export function safely(work) {
  try {
    work();
  } catch (error) {
    console.error(error);
  }
}
