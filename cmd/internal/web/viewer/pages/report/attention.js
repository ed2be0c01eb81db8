// What the reader is attending to, which live results must not disturb.

/** @type {Element | null} */
let pointedAt = null;

/**
 * Starts to follow the reader. It goes by events, as :hover sticks after a touch.
 * @param {() => void} onShift called when the pointer, the focus or the selection has moved
 */
export function followAttention(onShift) {
  /** @param {EventTarget | null} target */
  const pointAt = (target) => {
    pointedAt = target instanceof Element ? target : null;
    onShift();
  };
  document.addEventListener("pointerover", (event) => pointAt(event.target));
  document.addEventListener("pointerout", (event) => pointAt(event.relatedTarget));
  document.addEventListener("focusout", () => setTimeout(onShift)); // by when the focus has landed
  document.addEventListener("selectionchange", onShift);
}

/**
 * Reports whether nothing in an element may change: it has selected text, or a menu or field in use.
 * @param {Element} element
 */
export function mustStayStill(element) {
  const selection = getSelection();
  if (selection && !selection.isCollapsed && selection.containsNode(element, true)) return true;
  return isField(document.activeElement) && element.contains(document.activeElement);
}

/** @param {unknown} node */
export function isField(node) {
  return node instanceof HTMLSelectElement || node instanceof HTMLInputElement;
}

/**
 * Reports whether the rows in an element must keep their order. The focus that a click leaves
 * on a link does not count, as it stays long after the reader has moved on.
 * @param {Element} element
 */
export function mustKeepOrder(element) {
  const isOnRow = element.contains(pointedAt?.closest("table, [data-key]") ?? null);
  return isOnRow || element.querySelector(":focus-visible:not(h2), details[open]:focus-within") !== null;
}

/**
 * Changes an element, and scrolls so that its new height does not move what is pointed at below it.
 * @param {Element} element
 * @param {() => void} change
 */
export function changeAbovePointer(element, change) {
  const anchor = scrollY > 0 && !element.contains(pointedAt) ? pointedAt : null;
  const top = anchor?.getBoundingClientRect().top ?? 0;
  change();
  const shift = anchor?.isConnected ? anchor.getBoundingClientRect().top - top : 0;
  if (shift !== 0) scrollBy(0, shift);
}
