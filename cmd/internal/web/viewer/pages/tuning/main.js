// A tuning's page is whole without its script, which only lets each chart be saved.

import { lineFigure } from "../shared/figure.js";
import { saveButton, svgName } from "../shared/save.js";

/**
 * @typedef {object} Chart
 * @property {string} name
 * @property {string} subtitle
 * @property {number} min
 * @property {number} max
 * @property {number} start
 * @property {number} tuned
 * @property {number[][]} path games, and the value after them
 */

/** @param {Chart} chart */
function pictureOf({ name, subtitle, min, max, start, tuned, path }) {
  const games = path[path.length - 1][0];
  /** @param {number} value */
  const level = (value) => [[[0, value], [games, value]]];
  return lineFigure({
    title: name,
    subtitle,
    xLabel: "Games",
    xRange: [0, games],
    yRange: [min, max],
    series: [
      { name: `Start: ${start}`, colour: "dim", runs: level(start), dashed: true },
      { name: "The search", colour: "fill1", runs: [path] },
      { name: `Tuned: ${tuned}`, colour: "fill2", runs: level(tuned) },
    ],
  });
}

for (const figure of document.querySelectorAll("figure")) {
  /** @type {Chart} */
  const chart = JSON.parse(figure.dataset.chart ?? "");
  figure.querySelector("figcaption")?.append(saveButton(svgName(chart.name), () => pictureOf(chart)));
}
