// The listings to choose from: a column on a wide screen, and a drop-down list on a narrow one.

import { go, link } from "./address.js";
import { element, span } from "./dom.js";
import { currentMeta } from "./statuses.js";
import { badges, conditions } from "./summary.js";
import { ago, number } from "./words.js";

const FEWEST_TO_FILTER = 10;
const MOST_LINKS = 200;

let filter = "";

export function menu(statuses, chosen, redraw) {
  const matching = statuses.filter((status) => title(status).toLowerCase().includes(filter));
  const linked = matching.filter((status, i) => i < MOST_LINKS || status.listing === chosen);
  const oninput = (event) => {
    filter = event.target.value.trim().toLowerCase();
    redraw();
  };
  const hint = "Filter by name or state";
  return [
    dropDown(statuses, chosen),
    (statuses.length >= FEWEST_TO_FILTER || filter !== "") &&
      element("input", { type: "search", placeholder: hint, "aria-label": hint, oninput }),
    linked.map((status) => listingLink(status, chosen)),
    matching.length > linked.length &&
      element("p", { class: "quiet" }, `and ${number(matching.length - linked.length)} more`),
    matching.length === 0 && filter !== "" && element("p", { class: "quiet" }, "None matches."),
  ];
}

const title = (status) => [status.listing, ...conditions(status).map(({ word }) => word)].join(" · ");

function listingLink(status, chosen) {
  const { listing } = status;
  const meta = currentMeta(status);
  return link({ listing }, { "data-key": listing, "aria-current": listing === chosen && "page" },
    element("strong", {}, listing), badges(status),
    span("quiet", meta ? ["built ", ago(meta.builtAt)] : "nothing to show"));
}

function dropDown(statuses, chosen) {
  const onchange = (event) => go({ listing: event.target.value });
  const option = (value, text) =>
    element("option", { value, "data-key": value, selected: value === chosen && "" }, text);
  return statuses.length > 0 && element("select", { "aria-label": "Listing", onchange },
    !statuses.some(({ listing }) => listing === chosen) && option(chosen, "Choose a listing"),
    statuses.map((status) => option(status.listing, title(status))));
}
