// Asks serve. Paths are relative, so the page works under whatever path a proxy adds.

import { query } from "./address.js";

/** Above the 5 s after which serve itself gives up on Redis. */
const TIMEOUT_MILLIS = 20_000;

let clockOffset = 0;

/** The server's time, since ages would be wrong by a browser whose clock is. */
export const now = () => Date.now() + clockOffset;

export class Refusal extends Error {
  constructor({ status, error, message }) {
    super(message);
    this.status = status;
    this.error = error;
  }
}

/** Whether the request was at fault, so that asking again would not help. */
export const isMistake = (failure) => failure instanceof Refusal && failure.status < 500;

export function pathOf(listing, rest = "", parameters = {}) {
  return [`listings/${encodeURIComponent(listing)}${rest}`, query(parameters)].filter(Boolean).join("?");
}

/** The answer's members, and beside them its `path` and its `text`. */
export async function get(path) {
  let response, text, body;
  try {
    response = await fetch(path, { signal: AbortSignal.timeout(TIMEOUT_MILLIS) });
    text = await response.text();
    body = JSON.parse(text);
  } catch {
    throw new Error(response?.ok === false
      ? `The server answers with status ${response.status}`
      : "The server does not answer");
  }
  setClock(Date.parse(response.headers.get("Date")));
  if (!response.ok) throw new Refusal({ status: response.status, ...body });
  return { ...body, path, text };
}

/** The header has whole seconds, and following each would make the ages jitter. */
function setClock(serverTime) {
  if (Math.abs(serverTime - now()) > 3000) clockOffset = serverTime - Date.now();
}
