// Everything from Redis reaches the document through element(), which makes text nodes only.

const HANDLERS = ["onclick", "onsubmit", "oninput", "onchange"];

/** Children and attributes that are null, undefined or false are left out. */
export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) node[name] = value;
    else if (isPresent(value)) node.setAttribute(name, value);
  }
  for (const child of present(children)) node.append(child);
  return node;
}

export const span = (name, ...children) => element("span", { class: name }, children);
export const code = (...children) => element("code", {}, children);

export function table(name, headings, rows) {
  const head = element("tr", {}, headings.map((heading) => element("th", { scope: "col" }, heading)));
  return element("table", { class: name }, element("thead", {}, head), element("tbody", {}, rows));
}

export const row = (attributes, cells) =>
  element("tr", attributes, cells.map((cell) => element("td", {}, cell)));

/**
 * Gives a node these children by changing only what differs, so that the focus, a selection and
 * whatever is being typed outlive a refresh.
 */
export function patch(parent, ...children) {
  const unused = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    if (!unused.has(identity(node))) unused.set(identity(node), []);
    unused.get(identity(node)).push(node);
  }
  const nodes = present(children).map((child) => {
    const fresh = child instanceof Node ? child : new Text(child);
    const old = unused.get(identity(fresh))?.pop();
    return old ? update(old, fresh) : fresh;
  });
  for (const node of [...unused.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function update(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    old.setAttribute(name, value);
    // What a user has typed or picked no longer follows these two attributes.
    if (name === "value" || name === "selected") old[name] = fresh[name];
  }
  for (const name of HANDLERS) old[name] = fresh[name];
  patch(old, [...fresh.childNodes]);
  return old;
}

const identity = (node) => `${node.nodeName} ${node.id || (node.dataset?.key ?? node.className)}`;
const isPresent = (value) => value != null && value !== false;
const present = (children) => children.flat(Infinity).filter(isPresent);
