/**
 * Whether a key is the page's to act on, rather than the browser's or the focused control's.
 * @param {KeyboardEvent} event
 */
export function isPageKey({ key, target, ctrlKey, altKey, metaKey }) {
  if (key === " " && target instanceof Element && target.matches("button, select, [type=checkbox]")) return false;
  // Many keyboards type a symbol with AltGr, which Windows reports as Ctrl and Alt, or with a Mac's Option.
  const typedWithAlt = altKey && /^[^\w ]$/.test(key);
  return !metaKey && (typedWithAlt || (!ctrlKey && !altKey));
}
