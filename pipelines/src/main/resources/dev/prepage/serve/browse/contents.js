// A page of entries or of groups, between its controls.

import { link } from "./address.js";
import { finders, pager } from "./controls.js";
import { element, row, table } from "./dom.js";
import { member } from "./json.js";
import { fields, groupName, scalar, sentence } from "./values.js";
import { number } from "./words.js";

/** A page can have 100,000 entries, which no browser would lay out in time. */
const ENTRIES_PER_PART = 500;

export function contents(place, view, meta) {
  const isEmpty = (view.entries ?? view.groups).length === 0;
  return [
    finders(place, view, meta),
    element("div", { class: "bar", id: "top-bar" }, pager("top", place, view),
      reverser(view), element("a", { class: "button", href: view.path }, "JSON")),
    view.otherGroups?.length > 0 && otherGroups(place, view),
    view.lost && element("p", { class: "notice bad" }, sentence(view.lost), "."),
    !isEmpty && (view.entries ? entries(place, view) : groups(view)),
    isEmpty && !view.lost && element("p", { class: "empty quiet" }, "This listing has no entries."),
    view.totalPages > 1 && !isEmpty && element("div", { class: "bar", id: "bottom-bar" }, pager("bottom", place, view)),
  ];
}

function reverser({ list }) {
  const attributes = { id: "reverse", class: "button", title: "Read from the other end", "aria-current": list.reverse };
  return link({ ...list, reverse: !list.reverse }, attributes, list.reverse ? "Reversed" : "Reverse");
}

function otherGroups({ key }, view) {
  return element("p", { class: "quiet" }, "This entry is also in ", view.otherGroups.map((group, i) =>
    [i > 0 && ", ", link({ ...view.list, group, key }, {}, groupName(group))]), ".");
}

function groups({ list: { listing }, groups: found }) {
  return table("totals groups", ["Group", "Entries", "Pages"], found.map(({ group, totalEntries, totalPages }) =>
    row({ "data-key": JSON.stringify(group) },
      [link({ listing, group }, {}, groupName(group)), number(totalEntries), number(totalPages)])));
}

function entries(place, view) {
  const before = (view.page - 1) * view.pageSize;
  const parts = Math.ceil(view.entries.length / ENTRIES_PER_PART);
  const wanted = view.marked ? (view.marked - before) / ENTRIES_PER_PART : place.part ?? 1;
  const part = Math.max(1, Math.min(parts, Math.ceil(wanted)));
  const skipped = (part - 1) * ENTRIES_PER_PART;
  const rows = view.entries.slice(skipped, skipped + ENTRIES_PER_PART)
    .map((entry, i) => entryRow(entry, before + skipped + i + 1, view));
  const other = (target, text) => target >= 1 && target <= parts &&
    [" · ", link({ ...view.list, page: view.page, part: target }, {}, text)];
  const partLinks = () => parts > 1 && element("p", { class: "quiet" },
    `Part ${part} of ${parts} of this long page`, other(part - 1, "Previous part"), other(part + 1, "Next part"));
  return [partLinks(), table("entries", ["#", "Key", "Sort", "Value"], rows), partLinks()];
}

function entryRow(entry, position, { list, marked }) {
  const key = member(entry, "key");
  const id = `${list.listing} ${key.literal === "null" ? position : JSON.stringify(key)}`;
  return row({ "data-key": id, class: position === marked && "marked", "aria-current": position === marked }, [
    number(position),
    element("div", { class: "scalar" }, scalar(key, `${id} key`)),
    element("div", { class: "scalar" }, scalar(member(entry, "sort"), `${id} sort`)),
    fields(member(entry, "value"), id),
  ]);
}
