// Shows users' text and JSON. Each name and string is isolated, so that one written from right to
// left cannot reorder its neighbours.

import { element, patch, span } from "./dom.js";

/** How many characters of one field show before "more", and how many fields of one entry. */
const BRIEF_LENGTH = 160;
const BRIEF_FIELDS = 24;

/** By how much each click on "more" multiplies them. An entry can have 16 MB. */
const GROWTH = 50;

/** Characters that have no shape, or that would steer the text around them. */
const UNSEEN = /[\u007f-\u009f\u00ad\u200b\u2028-\u202e\u2060-\u2069\ufeff]/g;

/** What the user has opened, by the name of the place, so that it stays open when pages change. */
const limits = new Map();

const escaped = (text) => JSON.stringify(text).slice(1, -1).replace(UNSEEN, (character) =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

const isolated = (text) => element("bdi", {}, escaped(text));
const quoted = (text) => span("string", '"', isolated(text), '"');

/** A name, a key or a group's value. It needs quotes only where its ends would not show. */
export const label = (text) => (text === "" || text !== text.trim() ? quoted(text) : isolated(text));

export const groupName = (group) => group.map((value, i) => [i > 0 && " / ", label(value)]);

/** The server's messages quote users' text. */
export function sentence(message) {
  const text = message[0].toUpperCase() + message.slice(1);
  return text.split(/"((?:[^"\\]|\\.)*)"/).map((piece, i) =>
    (i % 2 === 0 ? piece : ['"', element("bdi", {}, piece), '"']));
}

/** An entry's key or sort value. */
export function scalar(node, id) {
  if (node.literal === "null") return span("quiet", "none");
  return node.string?.length <= BRIEF_LENGTH ? label(node.string) : clipped(node, id);
}

/** An entry's value: an object's members side by side, and anything else as JSON. */
export function fields(node, id) {
  if (!node.members?.length) return clipped(node, id);
  return growing("fields", id, BRIEF_FIELDS, (most) => ({
    shown: node.members.slice(0, most).map(([name, value], i) =>
      [span("field", span("name", label(name)), " ", clipped(value, `${id} ${i}`)), " "]),
    isCut: node.members.length > most,
  }));
}

const clipped = (node, id) => growing("json", id, BRIEF_LENGTH, (most) => beginningOf(node, most));

/** Shows what draw(limit) gives, with a button that raises the limit or returns to the first. */
function growing(name, id, firstLimit, draw) {
  function children() {
    const limit = limits.get(id) ?? firstLimit;
    const { shown, isCut } = draw(limit);
    const onclick = (event) => {
      limits.set(id, isCut ? limit * GROWTH : firstLimit);
      patch(event.target.parentNode, children());
    };
    const button = (isCut || limit > firstLimit) &&
      element("button", { class: "more", onclick }, isCut ? "… more" : "less");
    return [shown, button];
  }
  return span(name, children());
}

function beginningOf(root, most) {
  const shown = [];
  let room = most;
  let isCut = false;

  function add(text, draw = (piece) => piece) {
    // Half of a surrogate pair would show as an escape.
    const piece = text.length > room ? text.slice(0, room).replace(/[\ud800-\udbff]$/, "") : text;
    if (!isCut) shown.push(draw(piece));
    isCut ||= piece.length < text.length;
    room -= piece.length;
  }

  function addAll(open, items, addItem, close) {
    add(open);
    for (let i = 0; i < items.length && !isCut; i++) {
      if (i > 0) add(", ");
      addItem(items[i]);
    }
    add(close);
  }

  function addMember([name, value]) {
    add(name, (piece) => span("name", quoted(piece)));
    add(": ");
    addNode(value);
  }

  function addNode(node) {
    if (node.members) addAll("{", node.members, addMember, "}");
    else if (node.elements) addAll("[", node.elements, addNode, "]");
    else if (node.literal) add(node.literal, (piece) => span("literal", piece));
    else add(node.string, quoted);
  }

  addNode(root);
  return { shown, isCut };
}
