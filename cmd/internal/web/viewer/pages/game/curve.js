import { fill, html, svg } from "../shared/dom.js";
import { saveChanceButton } from "./charts.js";
import { listenForSlides } from "./gestures.js";

/**
 * Makes the chart of the chance of winning, with a mark for each mistake and a band where the game was lost.
 * Player 1's is up.
 * @param {import("./game.js").Game} game
 * @param {import("./review.js").Analysis} analysis
 * @param {(frame: number) => void} seek
 * @param {(mistake: import("./review.js").Mistake) => void} goTo
 */
export function createCurve(game, { win_chance: chances, mistakes, lost }, seek, goTo) {
  const width = Math.max(1, game.lastFrame);
  const heights = chances.map(([, second]) => 100 * second);
  const cursor = svg("path", { class: "cursor" });
  const chart = svg(
    "svg",
    { id: "chart-chance", class: "chart", viewBox: `0 0 ${width} 100`, preserveAspectRatio: "none", role: "img", "aria-label": "Chance of winning over time" },
    ...(lost ? [svg("rect", { class: "lost", x: lost.from - 1, width: lost.to - lost.from, height: 100 })] : []),
    ...curveShapes(heights, width),
    cursor,
  );
  listenForSlides(chart, (share) => seek(Math.round(width * share)));

  // The list has the same mistakes, so the marks are no stops for Tab. The costliest is on top.
  const marks = mistakes.toReversed().map((mistake) => {
    const frame = mistake.turn - 1;
    const title = `${game.nameOf(mistake.player)}'s mistake on turn ${mistake.turn}`;
    const style = `left: ${(100 * frame) / width}%; top: ${heights[frame]}%`;
    const mark = html("button", { class: `mark of${mistake.player}`, tabindex: "-1", title, "aria-label": title, style });
    mark.addEventListener("click", () => goTo(mistake));
    return mark;
  });

  const now = html("span", { id: "chances" });
  let shownFrame = -1;
  return {
    element: html("div", { id: "curve" }, html("h2", {}, "Chance of winning", now, saveChanceButton(game, chances)), html("div", {}, chart, ...marks)),
    /** @param {number} frame */
    show(frame) {
      if (frame === shownFrame) return;
      shownFrame = frame;
      cursor.setAttribute("d", `M${frame} 0V100`);
      fill(now, chances[frame].map((chance, seat) => html("span", { class: `owner${seat + 1}` }, percentOfChance(chance))));
    },
  };
}

/**
 * @param {number[]} heights player 2's chance in percent, for each frame
 * @param {number} width of the chart, in frames
 */
export function curveShapes(heights, width) {
  /** @param {(height: number) => number} place */
  const points = (place) => heights.map((height, frame) => `${frame},${place(height).toFixed(1)}`).join(" ");
  const last = heights.length - 1;
  return [
    svg("polygon", { class: "area1", points: `0,50 ${points((height) => Math.min(height, 50))} ${last},50` }),
    svg("polygon", { class: "area2", points: `0,50 ${points((height) => Math.max(height, 50))} ${last},50` }),
    svg("path", { class: "even", d: `M0 50H${width}` }),
    svg("polyline", { class: "chance", points: points((height) => height) }),
  ];
}

/**
 * Keeps 0% and 100% for a game that is over, and rounds so that both players' add up.
 * @param {number} chance
 */
export function percentOfChance(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  if (chance < 1 && chance > 0.99) return ">99%";
  const fromEven = Math.round(1000 * chance) - 500;
  return `${50 + Math.sign(fromEven) * Math.round(Math.abs(fromEven) / 10)}%`;
}
