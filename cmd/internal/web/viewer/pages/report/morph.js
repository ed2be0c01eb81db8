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
  for (const item of model.querySelectorAll("[data-key]")) {
    const scope = item.closest("[id]") ?? element;
    item.id = `${scope.id}/${item.localName}/${encodeURIComponent(item.getAttribute("data-key") ?? "")}`;
  }
  const focused = document.activeElement;
  Idiomorph.morph(element, [...model.childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      // A win table may have 10,000 cells, of which few change at a time.
      beforeNodeMorphed: (node, fresh) => !(node instanceof HTMLTableCellElement && node.isEqualNode(fresh)),
      beforeAttributeUpdated: (name, _, change) => name !== "open" || change !== "remove",
    },
  });
  // A row that is moved loses the focus, and Idiomorph restores it only to a text field.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}
