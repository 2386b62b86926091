// Remembers the scroll position and the focus of each entry in the browser's history. The browser
// would restore them before the contents have arrived.

const left = new Map();
let current = null;

history.scrollRestoration = "manual";
addEventListener("pagehide", () => history.replaceState({ id: current, scroll: scrollY }, ""));

/** To be called when the address has changed, while the old contents still show. */
export function leave() {
  const focused = document.activeElement;
  left.set(current, { scroll: scrollY, id: focused.id, href: focused.getAttribute("href") });
  current = null;
}

/** To be called once the new contents show. */
export function arrive() {
  const before = left.get(history.state?.id) ?? history.state;
  current = history.state?.id ?? Math.random();
  history.replaceState({ id: current }, "");
  document.querySelector("#menu [aria-current]")?.scrollIntoView({ block: "nearest" });
  const complaint = document.querySelector(".complaint");
  const marked = document.querySelector(".marked");
  if (before?.scroll != null) restore(before);
  else if (marked) marked.scrollIntoView({ block: "nearest" });
  else if (!complaint) scrollTo(0, 0);
}

function restore({ scroll, id, href }) {
  const target = id ? document.getElementById(id) : [...document.links].find((each) => each.hash === href);
  target?.focus({ preventScroll: true });
  scrollTo(0, scroll);
}
