// Charts that stand alone in a written report, with their titles, names and scales.

import { svg } from "./dom.js";

/**
 * @typedef {object} Series
 * @property {string} name which the legend shows
 * @property {string} colour the name of one in the theme, such as "fill1"
 * @property {number[][][]} runs of x and y, each joined by a line
 * @property {number[][][]} [bands] the outlines of areas to shade
 * @property {boolean} [dashed]
 */

/**
 * @typedef {object} LineChart
 * @property {string} title
 * @property {string} subtitle
 * @property {string} xLabel x is a count, such as turns or games
 * @property {number[]} xRange
 * @property {number[]} yRange the least that the scale must span
 * @property {Series[]} series
 */

export const figureWidth = 720;
export const figureTop = 64; // The titles are above this.
const margin = 16;

/**
 * A picture with its titles.
 * @param {{title: string, subtitle: string, height: number, width?: number}} frame
 * @param {SVGElement[]} parts
 */
export function figure({ title, subtitle, height, width = figureWidth }, parts) {
  const room = width - 2 * margin;
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, style: "font: 13px sans-serif; fill: var(--ink)" },
    svg("title", {}, title),
    svg("text", { x: margin, y: 26, style: "font-size: 18px; font-weight: bold" }, shorten(title, room / 11)),
    label(margin, 42, shorten(subtitle, room / 6.5), "start", "dim"),
    svg("g", {}, ...parts),
  );
}

/**
 * A line of text, whose middle is at the height y.
 * @param {number} x
 * @param {number} y
 * @param {string} text
 * @param {"start" | "middle" | "end"} anchor
 */
export function label(x, y, text, anchor, colour = "ink") {
  return svg("text", { x, y: y + 4.5, style: `text-anchor: ${anchor}; fill: var(--${colour})` }, text);
}

/**
 * @param {number[][]} points
 * @param {string} colour
 */
export function line(points, colour, { width = 1, dashed = false } = {}) {
  const ends = dashed ? "stroke-dasharray: 5 4" : "stroke-linecap: round";
  return svg("polyline", { points: pointList(points), style: `fill: none; stroke: var(--${colour}); stroke-width: ${width}; stroke-linejoin: round; ${ends}` });
}

/**
 * The points of a polyline, in which a lone one still shows as a dot.
 * @param {number[][]} points
 */
export function pointList(points) {
  return (points.length === 1 ? [points[0], points[0]] : points).map((point) => point.map((n) => Number(n.toFixed(1))).join(",")).join(" ");
}

/**
 * @param {string} text
 * @param {number} letters
 */
export function shorten(text, letters) {
  const all = [...text];
  return all.length > letters ? `${all.slice(0, letters - 1).join("")}…` : text;
}

const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 12 });
const scientific = new Intl.NumberFormat("en", { notation: "scientific", maximumSignificantDigits: 4 });

/**
 * Any finite number in a few letters.
 * @param {number} n
 */
export function shortNumber(n) {
  const size = Math.abs(n);
  return (size >= 1e12 || (size > 0 && size < 1e-6) ? scientific : plain).format(n || 0).replace("-", "−");
}

/**
 * A few round numbers that span a range.
 * @param {number} low
 * @param {number} high
 * @param {number} leastStep such as 1, for whole numbers
 */
export function roundTicks(low, high, leastStep) {
  const mostSteps = 5;
  const least = Math.max(leastStep, high / mostSteps - low / mostSteps);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= least) ?? 10);
  const [from, to] = [Math.floor(low / step), Math.ceil(high / step)];
  const ticks = Array.from({ length: to - from + 1 }, (_, i) => (from + i) * step);
  return ticks.length > 1 && ticks.every(Number.isFinite) ? ticks : [low, high];
}

/**
 * How far along a range a value lies, from 0 to 1. Halving keeps the largest numbers from overflowing.
 * @param {number} value
 * @param {number[]} range
 */
export function shareOf(value, [low, high]) {
  return (value / 2 - low / 2) / (high / 2 - low / 2) || 0;
}

/** @param {LineChart} chart */
export function lineFigure({ title, subtitle, xLabel, xRange, yRange, series }) {
  const yTicks = roundTicks(yRange[0], yRange[1] > yRange[0] ? yRange[1] : yRange[0] + 1, 0);
  const ySpan = [yTicks[0], yTicks[yTicks.length - 1]];
  const left = margin + 8 * Math.max(...yTicks.map((tick) => shortNumber(tick).length));
  const [right, top, bottom] = [figureWidth - 2 * margin, figureTop + 32, 360];
  /** @param {number} value */
  const x = (value) => left + (right - left) * shareOf(value, xRange);
  /** @param {number} value */
  const y = (value) => bottom - (bottom - top) * shareOf(value, ySpan);
  /** @param {number[][]} points */
  const place = (points) => points.map((point) => [x(point[0]), y(point[1])]);
  const xTicks = new Set(roundTicks(xRange[0], xRange[1], 1).filter((tick) => xRange[0] <= tick && tick <= xRange[1]));
  return figure({ title, subtitle, height: bottom + 52 }, [
    ...legend(series),
    ...yTicks.flatMap((tick) => [line([[left, y(tick)], [right, y(tick)]], tick === 0 ? "dim" : "line"), label(left - 6, y(tick), shortNumber(tick), "end", "dim")]),
    ...[...xTicks].flatMap((tick) => [line([[x(tick), bottom], [x(tick), bottom + 4]], "dim"), label(x(tick), bottom + 14, shortNumber(tick), "middle", "dim")]),
    label((left + right) / 2, bottom + 35, xLabel, "middle"),
    ...series.flatMap(({ colour, runs, bands = [], dashed }) => [
      ...bands.map((band) => svg("polygon", { points: pointList(place(band)), style: `fill: var(--${colour}); opacity: 0.2` })),
      ...runs.map((run) => line(place(run), colour, { width: run.length > 1 ? 2 : 5, dashed })),
    ]),
  ]);
}

/** @param {Series[]} series */
function legend(series) {
  const [room, sample, letter] = [(figureWidth - 2 * margin) / series.length, 28, 7.5];
  let x = margin;
  return series.flatMap(({ name, colour, dashed }) => {
    const [start, text] = [x, shorten(name, (room - sample) / letter - 2)];
    x += sample + letter * (text.length + 2);
    return [line([[start, figureTop + 6], [start + sample - 6, figureTop + 6]], colour, { width: 3, dashed }), label(start + sample, figureTop + 6, text, "start")];
  });
}
