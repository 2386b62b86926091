// The pagers, and the forms that find a value, a key or a group.

import { go, link } from "./address.js";
import { element, span } from "./dom.js";
import { sentence } from "./values.js";
import { number } from "./words.js";

/** The name tells the pager above the contents from the one below. */
export function pager(name, place, view) {
  const { list, totalPages, complaints } = view;
  const page = view.comingPage ?? view.page;

  function step(symbol, which, target) {
    const title = `${which} page`;
    const attributes = { id: `${name}-${which.toLowerCase()}`, class: "button", title, "aria-label": title };
    // It stays the same element at the end, and can have the focus, which would otherwise be lost.
    return target === page || target < 1 || target > totalPages
      ? element("a", { ...attributes, role: "link", "aria-disabled": true, tabindex: -1 }, symbol)
      : link({ ...list, page: target }, attributes, symbol);
  }

  const value = complaints.page ? place.page : page;
  const input = { hint: "Page", value, inputmode: "numeric", size: Math.max(1, String(totalPages).length - 1) };
  return element("nav", { class: "pager", "aria-label": "Pages" },
    step("«", "First", 1), step("‹", "Previous", page - 1),
    form(`${name}-page`, complaints.page, [input], ([text]) => ({ ...list, page: text.replace(/[\s,]/g, "") || 1 }),
      (inputs) => [span("word", "Page "), inputs, ` of ${number(totalPages)}`]),
    step("›", "Next", page + 1), step("»", "Last", totalPages),
    complaint(`${name}-page`, complaints.page));
}

export function finders(place, view, meta) {
  return element("div", { class: "finders", "data-key": `finders of ${place.listing}` },
    meta.groupBy.length > 0 && groupFinder(place, view, meta),
    view.entries && jumper(place, view, meta),
    (meta.indexBuckets > 0 || Boolean(meta.indexRoot)) && keyFinder(place, view, meta));
}

function groupFinder(place, { list, groups, complaints }, meta) {
  const typed = groups ? [...place.group, place.startsWith] : [];
  const inputs = meta.groupBy.map((field, i) =>
    ({ hint: i === 0 ? `Find groups by ${field}` : `and ${field}`, value: typed[i] }));
  return finder("group", complaints, inputs, (values) => {
    const given = values.slice(0, values.findLastIndex(Boolean) + 1);
    return { listing: list.listing, group: given.slice(0, -1), startsWith: given.at(-1) };
  });
}

function jumper(place, view, meta) {
  const hint = `Jump to a ${{ time: "date", number: "number" }[meta.sortAs] ?? "value"}`;
  return finder("at", view.complaints, [{ hint, value: place.at }], ([at]) => ({ ...here(view), at: at || null }));
}

function keyFinder(place, view, meta) {
  const inputs = Array.from({ length: meta.keyParts }, (_, i) => ({
    hint: meta.keyParts === 1 ? "Find a key" : `Key: ${meta.key?.[i] ?? `part ${i + 1}`}`,
    value: place.key[i],
  }));
  return finder("key", view.complaints, inputs, (key) => ({ ...here(view), key: key.some(Boolean) && key }));
}

/** A search keeps the page in its address, which is where it stays if it finds nothing. */
const here = ({ list, page }) => ({ ...list, page });

function finder(name, complaints, inputs, placeOf) {
  const arrange = (nodes) => [nodes, element("button", { class: "button" }, "Go")];
  return element("div", { class: "finder", "data-key": name },
    form(name, complaints[name], inputs, placeOf, arrange), complaint(name, complaints[name]));
}

function form(name, message, inputs, placeOf, arrange) {
  const onsubmit = (event) => {
    event.preventDefault();
    go(placeOf([...event.target.querySelectorAll("input")].map((input) => input.value)));
  };
  const nodes = inputs.map(({ hint, value, ...rest }, i) => element("input", {
    id: `${name}-${i + 1}`, value: value ?? "", placeholder: hint, "aria-label": hint, dir: "auto",
    autocomplete: "off", autocapitalize: "none", spellcheck: "false", enterkeyhint: "go",
    "aria-invalid": message != null, "aria-describedby": message && `${name}-complaint`, ...rest,
  }));
  return element("form", { onsubmit }, arrange(nodes));
}

const complaint = (name, message) => message &&
  element("p", { id: `${name}-complaint`, class: "complaint", role: "alert" }, sentence(message));
