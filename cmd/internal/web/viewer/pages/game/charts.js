import { html, number, svg } from "../shared/dom.js";
import { listenForSlides } from "./gestures.js";

/**
 * Makes a chart of both players over time, which seeks when clicked or dragged.
 * @param {import("./game.js").Game} game
 * @param {"ships" | "growth"} measure
 * @param {string} title
 * @param {(frame: number) => void} seek
 */
export function createChart(game, measure, title, seek) {
  const series = [1, 2].map((player) => game.frames.map((_, frame) => game.totals(frame, player)[measure]));
  const peak = series.flat().reduce((a, b) => Math.max(a, b), 1);
  const width = Math.max(1, game.lastFrame);
  const lines = series.map((values, i) => {
    const points = values.map((value, frame) => `${frame},${(100 - (97 * value) / peak).toFixed(1)}`);
    return svg("polyline", { class: `line${i + 1}`, points: points.join(" ") });
  });
  const cursor = svg("path", { class: "cursor" });
  const attributes = { id: `chart-${measure}`, class: "chart", viewBox: `0 0 ${width} 100`, preserveAspectRatio: "none" };
  const chart = svg("svg", { ...attributes, role: "img", "aria-label": `${title} over time` }, ...lines, cursor);

  listenForSlides(chart, (share) => seek(Math.round(width * share)));

  return {
    element: html("div", {}, html("h2", {}, title, html("span", { class: "dim" }, `peak ${number(peak)}`)), chart),
    /** @param {number} frame */
    show: (frame) => cursor.setAttribute("d", `M${frame} 0V100`),
  };
}
