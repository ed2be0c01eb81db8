// The reader's place on the page, as plain data that an entry of the history can keep.

/** @typedef {{id: string, steps: (string | number)[]}} Path from an element with an id, by each child's key or index */
/**
 * @typedef {object} Place
 * @property {number} scroll
 * @property {Path} focus
 * @property {number} [focusTop] where in the window the focus was, if it was in sight
 * @property {Path[]} open details
 * @property {{path: Path, left: number, top: number}[]} scrolled tables
 */

/** @returns {Place} */
export function currentPlace() {
  const focused = document.activeElement ?? document.body;
  const { top } = focused.getBoundingClientRect();
  return {
    scroll: scrollY,
    focus: pathTo(focused),
    focusTop: top > 0 && top < innerHeight ? top : undefined,
    open: [...document.querySelectorAll("details[open]")].map(pathTo),
    scrolled: [...document.querySelectorAll(".scroll")].map((table) => ({ path: pathTo(table), left: table.scrollLeft, top: table.scrollTop })),
  };
}

/** @param {Place} place */
export function returnTo({ scroll, focus, focusTop, open, scrolled }) {
  const opened = new Set(open.map(elementAt));
  for (const details of document.querySelectorAll("details")) details.open = opened.has(details);
  for (const { path, left, top } of scrolled) elementAt(path)?.scrollTo({ left, top });
  scrollTo({ top: scroll });
  const focused = elementAt(focus);
  if (!(focused instanceof HTMLElement) || !focused.checkVisibility()) return;
  focused.focus({ preventScroll: true });
  // Live results may have moved it since.
  if (focusTop !== undefined) scrollBy(0, focused.getBoundingClientRect().top - focusTop);
}

/**
 * Takes the eye and the focus to a part of the page.
 * @param {HTMLElement} section
 */
export function jumpTo(section) {
  section.querySelector("h2")?.focus({ preventScroll: true });
  const isNearTop = section.dataset.first !== undefined && scrollY + section.getBoundingClientRect().top < innerHeight / 2;
  if (isNearTop) scrollTo({ top: 0 });
  else section.scrollIntoView();
}

/**
 * Tells a click that follows a link here from one that opens it elsewhere.
 * @param {MouseEvent} event
 */
export function isPlainClick({ button, ctrlKey, metaKey, shiftKey, altKey }) {
  return button === 0 && !ctrlKey && !metaKey && !shiftKey && !altKey;
}

/**
 * @param {Element} element
 * @returns {Path}
 */
function pathTo(element) {
  const parent = element.parentElement;
  if (element.id || !parent) return { id: element.id, steps: [] };
  const { id, steps } = pathTo(parent);
  return { id, steps: [...steps, element.getAttribute("data-key") ?? [...parent.children].indexOf(element)] };
}

/** @param {Path} path */
function elementAt({ id, steps }) {
  /** @type {Element | null | undefined} */
  let element = id ? document.getElementById(id) : null;
  for (const step of steps) {
    element = [...(element?.children ?? [])].find((child, index) => step === (child.getAttribute("data-key") ?? index));
  }
  return element;
}
