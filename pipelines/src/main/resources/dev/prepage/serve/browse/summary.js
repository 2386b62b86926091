// What stands above and below a listing's contents: its state, its figures and its history.

import { link } from "./address.js";
import { code, element, row, span, table } from "./dom.js";
import { currentMeta } from "./statuses.js";
import { label, sentence } from "./values.js";
import { ago, count, duration, number, size, time } from "./words.js";

export function conditions(status) {
  return [
    status.unreadable && { word: "unreadable", tone: "bad" },
    status.lost && { word: "lost", tone: "bad" },
    status.failing && { word: "failing", tone: "bad" },
    status.live?.gap && { word: "gap", tone: "bad" },
    status.held && { word: "rolled back", tone: "warning" },
    status.building && { word: "building", tone: "" },
    status.live && { word: "live", tone: "good" },
  ].filter(Boolean);
}

export const badges = (status) => conditions(status).map(({ word, tone }) => span(`badge ${tone}`, word));

/** The view is that of the listing's contents, once they have arrived. */
export function summary(status, view) {
  const meta = currentMeta(status);
  return [
    element("h1", {}, trail(status.listing, view?.list.group ?? []), badges(status)),
    meta && element("dl", { class: "figures" }, figures(status, meta, view).map(([name, value]) =>
      element("div", { "data-key": name }, element("dt", {}, name), element("dd", {}, value)))),
    notices(status, meta),
  ];
}

export function absence(listing) {
  return listing == null
    ? [element("h1", {}, "No listings yet"), notice("", "Make one with ", code("prepage build"), ".")]
    : [element("h1", {}, label(listing)),
      notice("warning", "There is no such listing. It has been dropped, or was never built.")];
}

export function generations(status) {
  const { live } = status;
  const rows = status.generations.map((meta) => row({ "data-key": meta.generation }, [
    [code(meta.generation), meta.generation === status.generation && span("badge", "current")],
    time(meta.builtAt), number(meta.totalEntries), number(meta.totalPages),
  ]));
  const event = (name, instant) => instant &&
    element("p", { class: "quiet" }, `${name}: ${time(instant)}, `, ago(instant));
  return rows.length > 0 && [
    element("h2", {}, "History"),
    table("totals generations", ["Generation", "Built", "Entries", "Pages"], rows),
    live && element("p", { class: "quiet" },
      `Log of live changes: ${count(live.changes, "key", "keys")}, ${number(live.removals)} of them removed`),
    event("Last successful build", status.lastSuccess),
    event("Last failed build", status.lastFailure?.at),
  ];
}

function trail(listing, group) {
  return [
    link({ listing }, {}, listing),
    group.map((value, i) => [span("between", " › "), link({ listing, group: group.slice(0, i + 1) }, {}, label(value))]),
  ];
}

function figures(status, meta, view) {
  const { live } = status;
  const lags = (live?.streams ?? []).flatMap(({ lagSeconds }) => lagSeconds ?? []);
  const groups = view?.groups ? view.totalGroups : !view && meta.groupBy.length > 0 && meta.totalGroups;
  const isPartOfGroups = view?.groups && (view.list.group.length > 0 || view.list.startsWith);
  return [
    !isPartOfGroups && ["Entries", number(view?.totalEntries ?? status.totalEntries)],
    groups !== false && ["Groups", [`${number(groups)} by `, label(meta.groupBy.join(", "))]],
    ["Order", order(meta)],
    // After a rollback the last successful build is not the one that readers see.
    ["Built", ago(meta.builtAt)],
    ["Layout", status.layout],
    ["Memory", element("span", { title: "Of all kept generations" }, size(status.heldBytes))],
    live && ["Live changes", `${number(live.sinceBuild)} since the build`],
    live?.lastChange && ["Last change", ago(live.lastChange)],
    lags.length > 0 && ["Stream lag", duration(Math.max(...lags))],
  ].filter(Boolean);
}

function order(meta) {
  return [meta, ...meta.thenBy ?? []].map((field, i) =>
    [i > 0 && ", then ", label(field.sort), field.order === "asc" ? " ascending" : " descending"]);
}

function notices(status, meta) {
  const { listing, live } = status;
  return [
    status.unreadable && notice("bad", sentence(status.unreadable), "."),
    status.lost && notice("bad", "Redis has lost the current generation. Build the listing again."),
    !meta && !status.lost && !status.unreadable && notice("", "No build has published this listing yet."),
    status.failing && notice("bad", "The last build failed ", ago(status.lastFailure.at), ". ",
      code(`prepage status ${listing}`), " says why."),
    status.held && notice("warning", "Rolled back ", ago(status.heldSince),
      meta && [" to entries that were built ", ago(meta.builtAt)],
      ". The listing is held: no build publishes until you run ", code(`prepage resume ${listing}`), "."),
    live?.gap && notice("bad", "Changes were trimmed from the stream before they were applied. Build the listing again."),
    live?.unread > 0 && notice("warning", `${count(live.unread, "message", "messages")} of a stream could not be applied.`),
    live && live.changes >= live.maxChanges * 0.8 && notice("warning",
      `The log holds ${count(live.changes, "change", "changes")} of at most ${number(live.maxChanges)}. Builds shorten it.`),
  ];
}

const notice = (tone, ...children) => element("p", { class: `notice ${tone}` }, children);
