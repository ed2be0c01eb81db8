// The tree as rows of words.

import { fill, html, number, svg } from "../shared/dom.js";
import { colourOf } from "./tree.js";

/** @typedef {import("./tree.js").Node} Node */
/** @typedef {{node: Node, more?: number}} Row with more, it stands for so many siblings, of which the node is the nearest */

/**
 * @param {import("./tree.js").Tree} tree
 * @param {Node} node
 * @returns {Row[]}
 */
function rowsOf(tree, node) {
  const shown = tree.shown(node);
  if (shown.length === 0) return [{ node }];
  const [first, next] = [shown[0].index, shown[0].index + shown.length];
  return [
    { node },
    ...(first > 0 ? [{ node: node.children[first - 1], more: first }] : []),
    ...shown.flatMap((child) => rowsOf(tree, child)),
    ...(next < node.children.length ? [{ node: node.children[next], more: node.children.length - next }] : []),
  ];
}

/**
 * @param {HTMLElement} outline
 * @param {import("./tree.js").Tree} tree
 * @param {number} player
 * @param {() => void} onChange
 */
export function showOutline(outline, tree, player, onChange) {
  const rows = rowsOf(tree, tree.root).map(({ node, more }) => {
    const row = more ? html("div", { class: "row more", role: "treeitem" }, html("span", { class: "toggle" }), `${number(more)} more…`) : createRow(tree, node, player);
    row.style.setProperty("--depth", String(node.depth));
    row.addEventListener("click", ({ target }) => {
      const closes = target instanceof Element && target.matches(".toggle");
      if (closes || node === tree.chosen || !tree.open.has(node)) tree.toggle(node);
      tree.choose(node);
      onChange();
    });
    return row;
  });
  fill(outline, rows);
  outline.setAttribute("aria-activedescendant", `node${tree.chosen.entered}`);
  outline.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {import("./tree.js").Tree} tree
 * @param {Node} node
 * @param {number} player
 */
function createRow(tree, node, player) {
  const [isOpen, isParent] = [tree.open.has(node), node.children.length > 0];
  const row = html(
    "div",
    { id: `node${node.entered}`, class: `row ${tree.classesOf(node)}`, role: "treeitem", "aria-level": String(node.depth + 1), "aria-selected": String(node === tree.chosen) },
    html("span", { class: "toggle", "aria-hidden": "true" }, isParent && (isOpen ? "−" : "+")),
    html("span", { class: colourOf(node, player), role: "img", "aria-label": node.cut ? "cut" : node.kind }, tree.symbolOf(node)),
    html("span", { class: "words" }, node.label),
    html("span", { class: "value" }, tree.valueOf(node)),
  );
  if (isParent) row.setAttribute("aria-expanded", String(isOpen));
  return row;
}

/**
 * Draws the open rows for a written report.
 * @param {import("./tree.js").Tree} tree
 * @param {number} player
 * @param {string} title
 */
export function outlinePicture(tree, player, title) {
  const [rowHeight, indent, letterWidth, valueWidth, top] = [18, 18, 6.5, 70, 42];
  const rows = rowsOf(tree, tree.root).map(({ node, more }, i) => (
    { node, more, x: valueWidth + node.depth * indent, y: top + i * rowHeight, words: more ? `${number(more)} more` : node.label }
  ));
  const places = new Map(rows.map((row) => [row.node, row]));
  const parts = rows.map(({ node, more, x, y, words }) => {
    const parent = node.parent && places.get(node.parent);
    return svg(
      "g",
      { class: more ? "" : tree.classesOf(node) },
      parent ? svg("path", { class: "edge", d: `M${parent.x} ${parent.y + 4}V${y - 4}H${x - 7}` }) : false,
      !more && svg("text", { x: valueWidth - 14, y, "text-anchor": "end" }, tree.valueOf(node)),
      !more && svg("text", { class: colourOf(node, player), x, y, "text-anchor": "middle" }, tree.symbolOf(node)),
      svg("text", { x: x + 10, y }, words),
    );
  });
  const width = Math.max(title.length * letterWidth, ...rows.map(({ x, words }) => x + words.length * letterWidth)) + 24;
  const heading = svg("text", { x: 10, y: 18, "font-weight": 600 }, title);
  return svg("svg", { class: "tree", viewBox: `0 0 ${Math.ceil(width)} ${top + rows.length * rowHeight}` }, heading, ...parts);
}
