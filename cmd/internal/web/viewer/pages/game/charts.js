// The charts of both players by turn, which seek when clicked or dragged.

import { fill, html, svg } from "../shared/dom.js";
import { lineFigure, pointList, shareOf, shortNumber } from "../shared/figure.js";
import { saveButton, svgName } from "../shared/save.js";
import { listenForSlides } from "./gestures.js";

/** @import {Game} from "./game.js" */

/**
 * @typedef {object} Measure
 * @property {string} title
 * @property {number[][][]} points for each seat, a frame and its value. Some frames may have none.
 * @property {number[]} [range] of the scale, if not from 0 to the values
 * @property {boolean} [isNamed] it is a bot's own number, whose values nothing else on the page shows
 */

/**
 * @param {Game} game
 * @param {(frame: number) => void} seek
 */
export function createCharts(game, seek) {
  /** @param {"ships" | "growth"} total */
  const pointsOf = (total) => [1, 2].map((player) => game.frames.map((_, frame) => [frame, game.totals(frame, player)[total]]));
  const thinking = [...namedNumbers(game), ...thinkTime(game)];
  return [
    createChart(game, "ships", [{ title: "Ships", points: pointsOf("ships") }], seek),
    createChart(game, "growth", [{ title: "Production", points: pointsOf("growth") }], seek),
    ...(thinking.length > 0 ? [createChart(game, "thinking", thinking, seek)] : []),
  ];
}

/**
 * @param {Game} game
 * @returns {Measure[]}
 */
function namedNumbers({ data: { notes = [] } }) {
  const bySeat = notes.map((book) => new Map(Object.entries(book.numbers)));
  const names = new Set(bySeat.flatMap((numbers) => [...numbers.keys()]));
  return [...names].map((name) => ({ title: name, points: bySeat.map((numbers) => numbers.get(name) ?? []), isNamed: true }));
}

/**
 * The first turn is left out, as its start-up would flatten the rest.
 * @param {Game} game
 * @returns {Measure[]}
 */
function thinkTime({ turns, data: { think } }) {
  if (!think.slice(2).some((time) => time > 0)) return [];
  const points = [0, 1].map((seat) => Array.from({ length: turns - 1 }, (_, i) => [i + 1, think[2 * (i + 1) + seat] / 1000]));
  return [{ title: "Think time (ms)", points }];
}

/**
 * @param {Game} game
 * @param {string} id
 * @param {Measure[]} measures of which the reader may choose one
 * @param {(frame: number) => void} seek
 */
function createChart(game, id, measures, seek) {
  const cursor = svg("path", { class: "cursor" });
  const chart = svg("svg", { id: `chart-${id}`, class: "chart", preserveAspectRatio: "none", role: "img" });
  const chooser = html("select", { "aria-label": "What to chart", autocomplete: "off" });
  fill(chooser, measures.map(({ title }) => html("option", {}, title)));
  const [peak, reading, saver] = [html("span", { class: "dim peak" }), html("span", { class: "reading" }), html("span", {})];
  let [shownFrame, known] = [0, -1];
  const width = () => (known === game.lastFrame ? Math.max(1, known) : widthSoFar(known));
  listenForSlides(chart, (share) => seek(Math.round(width() * share)));

  /**
   * @param {number} frame
   * @param {number} lastKnown the last frame to chart
   */
  const show = (frame, lastKnown) => {
    const isStale = lastKnown !== known;
    [shownFrame, known] = [frame, lastKnown];
    if (isStale) draw();
    cursor.setAttribute("d", `M${frame} 0V100`);
    const { points, isNamed } = measures[chooser.selectedIndex];
    const values = isNamed ? points.map((own) => own.find(([at]) => at === frame)?.[1]) : [];
    fill(reading, values.map((value, seat) => value !== undefined && html("span", { class: `owner${seat + 1}` }, rounded(value))));
  };
  const draw = () => {
    const measure = measures[chooser.selectedIndex];
    const points = measure.points.map((own) => own.filter(([frame]) => frame <= known));
    const range = rangeOf({ ...measure, points });
    const lines = points.flatMap((own, seat) => runsOf(own).map((run) => {
      const placed = run.map(([frame, value]) => [frame, 100 - 97 * shareOf(value, range)]);
      return svg("polyline", { class: `line${seat + 1}`, points: pointList(placed) });
    }));
    chart.setAttribute("viewBox", `0 0 ${width()} 100`);
    fill(chart, [...lines, cursor]);
    fill(peak, [range[0] < 0 ? `${rounded(range[0])} to ${rounded(range[1])}` : `peak ${rounded(range[1])}`]);
    chart.setAttribute("aria-label", `${measure.title} over time`);
    fill(saver, [saveChartButton(game, measure)]);
  };
  chooser.addEventListener("change", () => {
    draw();
    show(shownFrame, known);
  });
  const heading = html("h2", {}, measures.length > 1 ? chooser : html("span", {}, measures[0].title), reading, peak, saver);
  return { element: html("div", { class: `measure ${id}` }, heading, chart), show };
}

/**
 * Returns the width in frames of a chart that must not tell how long its game is.
 * @param {number} known the last frame on it
 */
export function widthSoFar(known) {
  return Math.max(60, known);
}

/**
 * Makes the button that saves a measure's chart, with its scale and the bots' names.
 * @param {Game} game
 * @param {Measure} measure
 */
function saveChartButton({ data, lastFrame }, measure) {
  const { title, points } = measure;
  return saveButton(svgName(title), () => lineFigure({
    title,
    subtitle: `${data.bots[0]} against ${data.bots[1]} on ${data.map}`,
    xLabel: "Turn",
    xRange: [1, lastFrame + 1],
    yRange: rangeOf(measure),
    series: points.flatMap((own, seat) => {
      const runs = runsOf(own.map(([frame, value]) => [frame + 1, value]));
      return runs.length > 0 ? [{ name: data.bots[seat], colour: `fill${seat + 1}`, runs }] : [];
    }),
  }));
}

/**
 * @param {Game} game
 * @param {number[][]} chances of both players, for each frame
 */
export function saveChanceButton(game, chances) {
  const points = [0, 1].map((seat) => chances.map((pair, frame) => [frame, 100 * pair[seat]]));
  return saveChartButton(game, { title: "Chance of winning (%)", points, range: [0, 100] });
}

/** @param {Measure} measure */
function rangeOf({ points, range }) {
  const [low, high] = points.flat().reduce(([low, high], [, value]) => [Math.min(low, value), Math.max(high, value)], [0, 0]);
  return range ?? [low, high];
}

/**
 * Splits points where a turn has none.
 * @param {number[][]} points
 */
function runsOf(points) {
  /** @type {number[][][]} */
  const runs = [];
  points.forEach((point, i) => {
    if (points[i - 1]?.[0] === point[0] - 1) runs[runs.length - 1].push(point);
    else runs.push([point]);
  });
  return runs;
}

/** @param {number} value */
function rounded(value) {
  return shortNumber(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}
