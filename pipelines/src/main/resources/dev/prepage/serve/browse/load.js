// Turns a place into a view: a page of entries or of groups. If a part of the place is wrong, the
// view is the nearest that exists, and its complaints say why, by the name of the input.

import { query } from "./address.js";
import { member, parseExactly } from "./json.js";
import { get, isMistake, pathOf } from "./server.js";

/** The view that is on the screen, if any, tells which page to stay on after a wrong number. */
export async function loadView(place, meta, shown) {
  const complaints = {};

  async function attempt(input, load) {
    try {
      return await load();
    } catch (failure) {
      if (!isMistake(failure)) throw failure;
      complaints[input] ??= failure.message;
      return null;
    }
  }

  async function nearestPage(list, read) {
    const wanted = place.page ?? "1";
    const isNumber = /^[1-9]\d{0,14}$/.test(wanted);
    try {
      if (isNumber) return await read(list, wanted);
    } catch (failure) {
      if (failure.error !== "past_the_end") throw failure;
    }
    const { totalPages } = await read(list, 1);
    complaints.page = `there is no page "${wanted}": the pages are 1 to ${totalPages}`;
    const before = shown && query(shown.list) === query(list) ? shown.page : null;
    return read(list, Math.min(totalPages, before ?? (isNumber ? wanted : 1)));
  }

  async function entries() {
    const group = meta.groupBy.length > 0 ? place.group : [];
    const list = { listing: place.listing, group, reverse: place.reverse };
    const jumped = place.at != null && await attempt("at", () => jump(list, place.at, meta));
    return jumped || nearestPage(list, entryPage);
  }

  async function groups() {
    const all = { listing: place.listing, group: [], reverse: place.reverse };
    // A whole group that does not exist may be the beginning of some that do.
    const isWhole = place.group.length >= meta.groupBy.length;
    const group = isWhole ? place.group.slice(0, -1) : place.group;
    const startsWith = isWhole ? place.group.at(-1) : place.startsWith;
    const list = { ...all, group, startsWith };
    const found = await attempt("group", () => (isWhole ? groupPage(list, 1) : nearestPage(list, groupPage)));
    if (found?.totalGroups > 0) return found;
    const sought = [...group, startsWith].filter(Boolean).join(" / ");
    if (sought) complaints.group ??= `no group begins with ${JSON.stringify(sought)}`;
    return groupPage(all, 1);
  }

  async function whole() {
    if (meta.groupBy.length === 0) return entries();
    return (place.group.length === meta.groupBy.length && await attempt("group", entries)) || groups();
  }

  const found = place.key.length > 0 && await attempt("key", () => find(place));
  const view = found || await whole();
  // Only a page itself says how many its group has.
  return { totalPages: shown?.totalPages ?? meta.totalPages, ...view, complaints };
}

async function entryPage(list, page) {
  const { listing, group, reverse } = list;
  const path = pathOf(listing, `/pages/${page}`, { group, reverse });
  try {
    const found = await get(path);
    return { ...found, list, entries: member(parseExactly(found.text), "entries").elements };
  } catch (failure) {
    if (failure.error !== "page_lost") throw failure;
    // The other pages may well be there, so the pager stays.
    return { list, path, page: Number(page), entries: [], lost: failure.message };
  }
}

async function groupPage(list, page) {
  const { listing, group, startsWith, reverse } = list;
  return { ...await get(pathOf(listing, `/groups/${page}`, { group, startsWith, reverse })), list };
}

async function jump(list, at, meta) {
  const { listing, group, reverse } = list;
  const { offset, totalEntries } = await get(pathOf(listing, "/entries", { at, count: 1, group, reverse }));
  const marked = Math.max(1, Math.min(totalEntries, offset + 1));
  return { ...await entryPage(list, Math.ceil(marked / meta.pageSize)), marked };
}

/** Stays in the group that is open if the entry is in it. */
async function find({ listing, group, key, reverse }) {
  const { places } = await get(pathOf(listing, "/locate", { key, reverse }));
  const chosen = places.find((each) => query({ group: each.group }) === query({ group })) ?? places[0];
  return {
    ...await entryPage({ listing, group: chosen.group ?? [], reverse }, chosen.page),
    marked: chosen.position,
    otherGroups: places.filter((each) => each !== chosen).map((each) => each.group),
  };
}
