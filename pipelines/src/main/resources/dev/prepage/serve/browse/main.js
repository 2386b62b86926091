// Keeps the page in step with its address and with the server.

import { currentPlace, hashOf, query } from "./address.js";
import { contents } from "./contents.js";
import { element, patch, span } from "./dom.js";
import { loadView } from "./load.js";
import { menu } from "./menu.js";
import { currentMeta, refreshStatuses, statuses } from "./statuses.js";
import { absence, generations, summary } from "./summary.js";
import { sentence } from "./values.js";
import { arrive, leave } from "./visits.js";

const POLL_MILLIS = 2000;

let place = currentPlace();

/** The contents on the screen. Those of the last place stay there until the next have arrived. */
let view = null;
let hasArrived = false;

/** Why the last refresh failed. */
let failure = null;

/** The refresh under way. One that a later refresh has overtaken changes nothing. */
let refreshing = null;
let pollTimer;

const byId = (id) => document.getElementById(id);

async function refresh({ withStatuses }) {
  clearTimeout(pollTimer);
  const turn = (refreshing = {});
  drawState();
  try {
    if (withStatuses || !statuses?.has(place.listing)) await refreshStatuses(place.listing);
    if (turn !== refreshing) return;
    place.listing ??= chooseFirstListing();
    const status = statuses.get(place.listing);
    const meta = currentMeta(status);
    const loaded = meta && (isCurrent(status) ? view : await loadView(place, meta, view));
    if (turn !== refreshing) return;
    failure = null;
    show(loaded, meta);
  } catch (thrown) {
    if (turn !== refreshing) return;
    failure = thrown;
  }
  refreshing = null;
  drawState();
  pollTimer = setTimeout(poll, POLL_MILLIS);
}

function poll() {
  if (!document.hidden && !refreshing) refresh({ withStatuses: true });
}

/** It goes into the address, or the page would switch when an earlier name is built. */
function chooseFirstListing() {
  const [listing = null] = statuses.keys();
  if (listing) history.replaceState(history.state, "", hashOf({ ...place, listing }));
  return listing;
}

const isCurrent = (status) =>
  hasArrived && view?.generation === status.generation && !status.live;

function show(loaded, meta) {
  const isSame = hasArrived && loaded?.text === view?.text && loaded?.marked === view?.marked;
  view = loaded;
  if (!isSame) drawContents(meta);
  drawState();
  if (!hasArrived) arrive();
  hasArrived = true;
}

function drawContents(meta) {
  patch(byId("contents"), view && contents(place, view, meta));
}

/** All that changes with time alone, and is cheap to draw. */
function drawState() {
  patch(byId("connection"), failure
    ? element("p", { class: "notice bad" }, sentence(failure.message), ". ", span("quiet", "Trying again…"))
    : refreshing && element("p", { class: "notice loading" }, "Loading…"));
  byId("contents").classList.toggle("stale", failure != null);
  if (!statuses) return;
  const status = statuses.get(place.listing);
  document.title = [place.listing, "Prepage"].filter(Boolean).join(" · ");
  patch(byId("menu"), menu([...statuses.values()], place.listing, drawState));
  patch(byId("summary"), status ? summary(status, view) : hasArrived && absence(place.listing));
  patch(byId("history"), status && generations(status));
}

/** The pager moves on at once, so that a second click on Next counts from the first. */
function anticipate() {
  const meta = currentMeta(statuses?.get(place.listing));
  if (!meta || view?.list.listing !== place.listing) {
    view = null;
    drawContents(meta);
  } else if (query({ ...view.list, page: place.page }) === location.hash.slice(1) && place.page <= view.totalPages) {
    view = { ...view, comingPage: Number(place.page), complaints: {} };
    drawContents(meta);
  }
}

addEventListener("hashchange", () => {
  leave();
  place = currentPlace();
  hasArrived = false;
  anticipate();
  refresh({ withStatuses: false });
});
document.addEventListener("visibilitychange", poll);
setInterval(() => document.hidden || drawState(), 1000);
refresh({ withStatuses: true });
