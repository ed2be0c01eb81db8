// The end of a game: its result, its replay and its costliest mistakes.

import { byId, fill, html } from "../shared/dom.js";
import { ask } from "./api.js";
import { verdictOf } from "./panels.js";

const mistakesShown = 3;

/** @param {import("./player.js").Player} player */
export function showResult(player) {
  const { view, position: { ending, rung } } = player;
  byId("result").hidden = !ending;
  if (!ending) return;
  const download = html("a", { href: "replay", download: "game.json" }, "Download it");
  fill(byId("verdict"), [
    html("h2", {}, verdictOf(player)),
    html("p", {}, ending.headline),
    ending.forfeit !== "" && html("pre", {}, ending.forfeit),
    ending.file ? html("p", { class: "dim" }, `The replay is in ${ending.file}`) : html("p", { class: "bad" }, `The replay is not saved: ${ending.unsaved}. `, download),
  ]);
  const next = ending.winner === player.seat ? view.opponents[rung + 1] : undefined;
  byId("next").hidden = !next;
  fill(byId("next"), [`Next: ${next?.name}`]);
  byId("analysis").classList.toggle("primary", !next);
  byId("analysis").focus({ preventScroll: true }); // A link ignores one more press of the space bar.
  byId("result").scrollIntoView({ block: "nearest" });
  void showMistakes(player);
}

/** @param {import("./player.js").Player} player */
async function showMistakes(player) {
  const { version } = player.view;
  const panel = fill(byId("mistakes"), [html("p", { class: "dim" }, "Looking for your mistakes…")]);
  /** @type {{mistakes: {turn: number, cost: number, why: string}[]} | null} */
  const analysis = await ask("analysis").catch(() => null);
  if (player.view.version !== version) return;
  if (!analysis?.mistakes.length) {
    fill(panel, [html("p", { class: "dim" }, analysis ? "The analysis finds no costly move of yours." : "The analysis is not available.")]);
    return;
  }
  const items = analysis.mistakes.slice(0, mistakesShown).map(({ turn, cost, why }) => {
    const retry = html("button", {}, `Try turn ${turn} again`);
    retry.addEventListener("click", () => player.undo(turn));
    return html("li", {}, html("p", {}, html("strong", {}, `Turn ${turn}, −${Math.round(100 * cost)}%: `), why), retry);
  });
  fill(panel, [html("h2", {}, "What cost most of your chance"), html("ul", {}, ...items)]);
}
