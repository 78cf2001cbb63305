// Requests to the server. The token travels in a header, and never in a URL.

import { change, state } from "./state.js";

export const token = location.hash.match(/^#([\w-]+)$/)?.[1] ?? "";
const PATIENCE_MS = 15_000;

/** The server's last word on a request. After any other error, it is right to try again. */
export class Refusal extends Error {}

export async function request(path, { body, headers, ...options } = {}) {
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json", ...headers },
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...options,
  });
  if (response.ok) return response;
  if (response.status === 401) change(state, { shutOut: true });
  if ([400, 403, 409, 413].includes(response.status)) {
    const answer = await response.json().catch(() => ({})); // a proxy's answer is no JSON
    throw new Refusal(answer.error ?? `That was refused (${response.status}).`);
  }
  throw new Error(`The server answered ${response.status}.`);
}

export async function get(route, query = {}) {
  return (await request(`${route}?${new URLSearchParams(query)}`)).json();
}

export async function post(route, body, headers) {
  return (await request(route, { body, headers })).json();
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
