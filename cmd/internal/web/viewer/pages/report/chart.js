// An entrant's rating over time. Marks are placed in percent, so that text keeps its size at any width.

import { count, html, number, svg } from "../shared/dom.js";
import { roundTicks } from "../shared/figure.js";
import { eloRange, hasInterval, interval, signed } from "./format.js";
import { table } from "./parts.js";
import { bandOf, ratingPicture, saveControl, trace } from "./pictures.js";

/** @import {PastRating} from "./source.js" */
/** @typedef {{x: (games: number) => number, y: (elo: number) => number}} Scales */

/**
 * The chart, and the same as a table.
 * @param {string} bot
 * @param {PastRating[]} points at least one
 */
export function ratingChart(bot, points) {
  const [first, last] = [points[0], points[points.length - 1]];
  const [low, high] = eloRange(points);
  const eloTicks = roundTicks(low - 1, high + 1, 1);
  const [bottom, top] = [eloTicks[0], eloTicks[eloTicks.length - 1]];
  /** @type {Scales} */
  const scales = { x: (games) => (100 * games) / last.games, y: (elo) => (100 * (top - elo)) / (top - bottom) };
  const versions = [...new Set(points.map((point) => point.version))].map((version) => points.filter((point) => point.version === version));
  const label = `Elo ${signed(first.elo)} after ${count(first.games, "game")}, and ${signed(last.elo)} after ${number(last.games)}. A table follows.`;
  const picture = svg(
    "svg",
    { role: "img", "aria-label": label },
    ...eloTicks.flatMap((elo) => eloRule(elo, scales)),
    ...roundTicks(0, last.games, 1).filter((games) => games <= last.games).map((games) => gamesLabel(games, scales)),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...versions.flatMap((run) => versionCurve(run, scales))),
    ...versions.flatMap((run, i) => versionStart(run[0], i, scales)),
    ...points.map((point) => ratingDot(point, scales)),
  );
  const save = saveControl(`rating of ${bot}`, () => ratingPicture(bot, versions));
  return [save, html("div", { class: "chart" }, picture), html("details", {}, html("summary", {}, "As a table"), historyTable(points))];
}

/**
 * @param {number} elo
 * @param {Scales} scales
 */
function eloRule(elo, { y }) {
  const level = `${y(elo)}%`;
  return [
    svg("line", { class: elo === 0 ? "rule zero" : "rule", x1: 0, x2: "100%", y1: level, y2: level }),
    svg("text", { x: "-0.5em", y: level, dy: "0.35em", "text-anchor": "end" }, signed(elo)),
  ];
}

/**
 * @param {number} games
 * @param {Scales} scales
 */
function gamesLabel(games, { x }) {
  return svg("text", { x: `${x(games)}%`, y: "100%", dy: "1.4em", "text-anchor": "middle" }, number(games));
}

/**
 * The band and line of one version, whose rating owes nothing to the one before.
 * @param {PastRating[]} points
 * @param {Scales} scales
 */
function versionCurve(points, { x, y }) {
  /** @param {number[][]} outline */
  const place = (outline) => outline.map(([games, elo]) => `${x(games)},${y(elo)}`).join(" ");
  return [
    svg("polygon", { class: "band", points: place(bandOf(points)) }),
    svg("polyline", { class: "curve", points: place(trace(points, "elo")) }),
  ];
}

/**
 * @param {PastRating} point a version's first
 * @param {number} index of the version; neighbours' labels take turns at two heights
 * @param {Scales} scales
 */
function versionStart({ games, version }, index, { x }) {
  if (!version) return [];
  const at = `${x(games)}%`;
  return [
    svg("line", { class: "start", x1: at, x2: at, y1: 0, y2: "100%" }),
    svg("text", { class: "version", x: at, y: 0, dy: index % 2 === 0 ? "-0.4em" : "-1.4em", "text-anchor": "middle" }, `@${version}`),
  ];
}

/**
 * @param {PastRating} point
 * @param {Scales} scales
 */
function ratingDot(point, { x, y }) {
  const title = svg("title", {}, `${signed(point.elo)} (${interval(point)}) after ${count(point.games, "game")}`);
  return svg("circle", { class: hasInterval(point) ? "dot" : "dot unsure", cx: `${x(point.games)}%`, cy: `${y(point.elo)}%`, r: 3 }, title);
}

/** @param {PastRating[]} points */
function historyTable(points) {
  const hasVersions = points[0].version !== undefined;
  const columns = { played: "After games", ...(hasVersions && { version: "Version" }), elo: "Elo", interval: "95% interval" };
  const rows = points.map((point) => ({
    key: String(point.games),
    cells: [number(point.games), ...(hasVersions ? [point.version ?? ""] : []), signed(point.elo), interval(point)],
  }));
  return table("history", columns, rows);
}
