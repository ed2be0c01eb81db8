import { html, number } from "../shared/dom.js";

/**
 * Adds the first few items to a list, and returns a button that adds more.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {number} pageSize
 * @param {(item: T) => Element} render
 */
export function paged(list, items, pageSize, render) {
  const button = html("button", { class: "more" });
  let shown = 0;
  const showMore = () => {
    const next = Math.min(items.length, shown + (shown === 0 ? pageSize : 4 * pageSize));
    list.append(...items.slice(shown, next).map(render));
    shown = next;
    button.textContent = `Show more (${number(items.length - shown)} left)`;
    button.hidden = shown === items.length;
  };
  button.addEventListener("click", showMore);
  showMore();
  return button;
}
