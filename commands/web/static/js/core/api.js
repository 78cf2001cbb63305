// Requests to the server. The token travels in a header, and never in a URL.

import { change, state } from "./state.js";
import { token } from "./token.js";
import { reloadForUpgrade, version } from "./upgrade.js";

/** @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Query */
/** @typedef {{method?: string, body?: object, headers?: object, signal?: AbortSignal}} Options */

const PATIENCE_MS = 15_000;
const REFUSALS = [400, 403, 404, 409, 413];

/** A request that the server refused. After any other error, it is right to try again. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{error?: string, kind?: string, plain?: string, rule?: string | null}} answer
   */
  constructor(status, { error, kind, plain, rule }) {
    super(error ?? `That was refused (${status}).`);
    /** For someone who pressed a button, and typed no line. */
    this.plain = plain ?? this.message;
    this.kind = kind;
    this.rule = rule;
  }
}

/**
 * Return a route with its query. A list is given once for each value, and null is left out.
 * @param {string} route
 * @param {Query} query
 */
export function pathOf(route, query) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value ?? []].flat().map((each) => [name, String(each)]),
  );
  return pairs.length ? `${route}?${new URLSearchParams(pairs)}` : route;
}

/**
 * Send a request. It has no time limit, as a stream or a download may be long.
 * @param {string} path
 * @param {Options} [options]
 */
export async function request(path, { method, body, headers, signal } = {}) {
  const type = body instanceof Blob ? "application/octet-stream" : "application/json";
  const response = await fetch(`api/${path}`, {
    method: method ?? (body ? "POST" : "GET"),
    body: body instanceof Blob ? body : body && JSON.stringify(body),
    headers: {
      Authorization: `Bearer ${token}`,
      "Content-Type": type,
      "Page-Version": version,
      ...headers,
    },
    signal,
  });
  if (response.ok) return response;
  if (response.status === 401) change(state, { revoked: true });
  if (response.status === 412) reloadForUpgrade();
  if (REFUSALS.includes(response.status)) {
    const answer = await response.json().catch(() => ({})); // a proxy's answer is no JSON
    throw new Refusal(response.status, answer);
  }
  throw new Error(`The server answered ${response.status}.`);
}

/**
 * Send a request with a time limit, and return its answer's JSON.
 * @param {string} path
 * @param {Options} [options]
 */
export async function ask(path, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    return await (await request(path, { ...options, signal: patience.signal })).json();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} route
 * @param {Query} [query]
 */
export const get = (route, query = {}) => ask(pathOf(route, query));

/**
 * @param {string} route
 * @param {object} body
 * @param {object} [headers]
 */
export const post = (route, body, headers) => ask(route, { body, headers });

/**
 * Return why a request failed, in the page's words.
 * @param {unknown} error
 */
export const causeOf = (error) =>
  error instanceof Refusal ? error.plain : "The server is not answering. Try again in a moment.";

// crypto.randomUUID is missing from pages served over plain HTTP.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
