// A redrawing keeps the nodes that are still wanted, and with them the reader's focus, open
// details and scrolling.

import { Idiomorph } from "idiomorph";

/**
 * Makes an element's children like those of a model, which is used up. They may be copies,
 * so the model must have no event listeners, and must hold its fields' values in attributes.
 * @param {Element} element
 * @param {Element} model
 */
export function morphChildren(element, model) {
  // Idiomorph follows elements by their ids, but a data-key is unique only among its siblings.
  for (const item of model.querySelectorAll("[data-key]:not(td)")) {
    const scope = item.closest("[id]") ?? element;
    item.id = `${scope.id}/${item.localName}/${encodeURIComponent(item.getAttribute("data-key") ?? "")}`;
  }
  const focused = document.activeElement;
  Idiomorph.morph(element, [...model.childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (node, fresh) => {
        if (!isWinRow(node) || !isWinRow(fresh)) return true;
        if (!node.isEqualNode(fresh)) morphCells(node, fresh, focused);
        return false;
      },
      beforeAttributeUpdated: (name, _, change) => name !== "open" || change !== "remove",
    },
  });
  // A row that is moved loses the focus, and Idiomorph restores it only to a text field.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

/**
 * @param {Node} node
 * @returns {node is HTMLTableRowElement}
 */
function isWinRow(node) {
  return node instanceof HTMLTableRowElement && node.lastElementChild?.matches("td[data-key]") === true;
}

/**
 * A win table may have 10,000 cells, which are too many for Idiomorph to follow. So a cell that
 * has changed is replaced, unless the reader is on it.
 * @param {HTMLTableRowElement} row
 * @param {HTMLTableRowElement} model
 * @param {Element | null} focused
 */
function morphCells(row, model, focused) {
  const present = new Map([...row.cells].map((cell) => [cell.getAttribute("data-key"), cell]));
  const wanted = [...model.cells].map((fresh) => {
    const cell = present.get(fresh.getAttribute("data-key"));
    if (cell?.isEqualNode(fresh)) return cell;
    if (!cell || !(cell.contains(focused) || cell.matches(":hover"))) return fresh;
    Idiomorph.morph(cell, fresh.cloneNode(true));
    return cell;
  });
  const kept = new Set(wanted);
  for (const cell of present.values()) {
    if (!kept.has(cell)) cell.remove();
  }
  let next = row.firstElementChild;
  for (const cell of wanted) {
    if (cell === next) next = cell.nextElementSibling;
    else row.insertBefore(cell, next);
  }
}
