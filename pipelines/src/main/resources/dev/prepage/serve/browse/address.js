// The address holds the whole place, so that it can be shared, reloaded and gone back to:
// #listing=NAME&group=VALUE&page=N&reverse=true, with at=VALUE, key=PART or startsWith=TEXT.

import { element } from "./dom.js";

export function currentPlace() {
  const address = new URLSearchParams(location.hash.slice(1));
  return {
    listing: address.get("listing"),
    group: address.getAll("group"),
    startsWith: address.get("startsWith"),
    reverse: address.get("reverse") === "true",
    page: address.get("page"),
    part: Number(address.get("part")) || null,
    at: address.get("at"),
    key: address.getAll("key"),
  };
}

/** An array repeats its name; null, undefined and false are left out. */
export function query(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, values]) =>
    [values].flat().filter((value) => value != null && value !== false).map((value) => [name, value]));
  return new URLSearchParams(pairs).toString();
}

export const hashOf = (place) => `#${query(place)}`;

export function link(place, attributes, ...children) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(place);
  };
  return element("a", { href: hashOf(place), onclick, ...attributes }, children);
}

/** Unlike the browser, it tells of the change at once, and also when the place is the same. */
export function go(place) {
  const hash = hashOf(place);
  if (hash === location.hash) history.replaceState(null, "");
  else history.pushState(null, "", hash);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
