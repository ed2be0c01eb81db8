// The tree as the textbooks draw it, from the top down and with values only.

import { fill, svg } from "../shared/dom.js";
import { colourOf } from "./tree.js";

/** @typedef {import("./tree.js").Node} Node */
/** @typedef {{x: number, y: number}} Point */

/** A tree of so many nodes is drawn whole. Of a larger one, only what is open is drawn. */
const wholeUpTo = 300;

// In CSS pixels:
const [leastColumn, letterWidth, levelHeight, margin] = [16, 6.5, 44, 22];

/**
 * Puts each end of the tree in a column of its own, and each parent over the middle of its children.
 * @param {import("./tree.js").Tree} tree
 */
function layOut(tree) {
  /** @type {Map<Node, Point>} */
  const places = new Map();
  let [right, bottom] = [margin, 0];
  /**
   * @param {Node} node
   * @returns {number}
   */
  const place = (node) => {
    const columns = (tree.size <= wholeUpTo ? node.children : tree.shown(node)).map(place);
    const y = margin + node.depth * levelHeight;
    let x = (columns[0] + columns[columns.length - 1]) / 2;
    if (columns.length === 0) {
      const width = Math.max(leastColumn, letterWidth * tree.finalValueOf(node).length + 6);
      x = right + width / 2;
      right += width;
    }
    places.set(node, { x, y });
    bottom = Math.max(bottom, y);
    return x;
  };
  place(tree.root);
  return { places, width: Math.ceil(right + margin), height: bottom + margin + 4 };
}

/**
 * @param {import("./tree.js").Tree} tree
 * @param {number} player
 * @param {() => void} [onChange] without which no node is marked as chosen
 */
export function diagramPicture(tree, player, onChange) {
  const { places, width, height } = layOut(tree);
  const edges = [...places].map(([node, { x, y }]) => {
    const from = node.parent && places.get(node.parent);
    return from ? svg("path", { class: `edge ${tree.classesOf(node)}`, d: `M${from.x} ${from.y + 6}L${x} ${y - 6}` }) : false;
  });
  const nodes = [...places].map(([node, { x, y }]) => {
    const isEnd = !node.children.some((child) => places.has(child));
    const group = svg(
      "g",
      { class: `${tree.classesOf(node)} ${onChange && node === tree.chosen ? "chosen" : ""}` },
      svg("circle", { class: "halo", cx: x, cy: y, r: 10 }, svg("title", {}, node.label)),
      svg("text", { class: `symbol ${colourOf(node, player)}`, x, y: y + 4.5, "font-size": 14 }, tree.symbolOf(node)),
      svg("text", { class: "value", x, y: isEnd ? y + 21 : y - 11 }, tree.valueOf(node)),
    );
    group.addEventListener("click", () => {
      tree.choose(node);
      onChange?.();
    });
    return group;
  });
  return svg("svg", { class: "tree", width, height, viewBox: `0 0 ${width} ${height}`, "text-anchor": "middle" }, ...edges, ...nodes);
}

/**
 * @param {HTMLElement} frame
 * @param {import("./tree.js").Tree} tree
 * @param {number} player
 * @param {() => void} onChange
 */
export function showDiagram(frame, tree, player, onChange) {
  const { scrollLeft, scrollTop } = frame;
  fill(frame, [diagramPicture(tree, player, onChange)]);
  frame.scrollTo(scrollLeft, scrollTop);
  frame.querySelector(".chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
