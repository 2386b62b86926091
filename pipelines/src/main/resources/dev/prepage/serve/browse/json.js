// JSON.parse would round long numbers, reorder names like "10" and drop repeated ones.

const TOKEN = /[\s,:]*([[\]{}"]|[^\s,[\]{}]+)/y;

/**
 * Reads valid JSON into nodes: {members: [[name, node]]}, {elements: [node]}, {string}, or
 * {literal} with the text of a number, true, false or null.
 */
export function parseExactly(text) {
  let offset = 0;

  function nextToken() {
    TOKEN.lastIndex = offset;
    const token = TOKEN.exec(text)[1];
    offset = TOKEN.lastIndex;
    return token;
  }

  function restOfString() {
    const start = offset - 1;
    while (text[offset] !== '"') offset += text[offset] === "\\" ? 2 : 1;
    return JSON.parse(text.slice(start, ++offset));
  }

  function until(end, read) {
    const items = [];
    for (let token = nextToken(); token !== end; token = nextToken()) items.push(read(token));
    return items;
  }

  function value(token) {
    if (token === "{") return { members: until("}", () => [restOfString(), value(nextToken())]) };
    if (token === "[") return { elements: until("]", value) };
    return token === '"' ? { string: restOfString() } : { literal: token };
  }

  return value(nextToken());
}

export const member = (node, wanted) => node.members.find(([name]) => name === wanted)?.[1];
