import { byId, fill, html } from "../shared/dom.js";

/**
 * Shows the ladder in place of the game, and returns the rung that is chosen, or -1 to go back.
 * @param {import("./api.js").View} view
 * @returns {Promise<number>}
 */
export function chooseRung({ opponents, map, position }) {
  const next = Math.min(opponents.findLastIndex((o) => o.beaten) + 1, opponents.length - 1);
  const buttons = opponents.map(({ name, summary, beaten }, rung) => {
    return html(
      "button",
      rung === next ? { class: "primary" } : {},
      html("span", { class: "dim" }, rung + 1),
      html("strong", {}, name),
      html("span", { class: "dim summary" }, summary),
      html("span", rung === next ? {} : { class: "good" }, beaten ? "✓ beaten" : rung === next && "Play"),
    );
  });
  fill(byId("rungs"), buttons.map((button) => html("li", {}, button)));
  const unfinished = position !== null && !position.ending && position.turns > 0;
  fill(byId("ladder-note"), [`Choose an opponent, on ${map}. The weakest is first.`, unfinished && " A new game replaces the one that you have begun."]);
  byId("resume").hidden = position === null;

  reveal(true);
  buttons[next].focus();
  return new Promise((resolve) => {
    /** @param {number} rung */
    const choose = (rung) => {
      reveal(false);
      resolve(rung);
    };
    for (const [rung, button] of buttons.entries()) button.onclick = () => choose(rung);
    byId("resume").onclick = () => choose(-1);
  });
}

/** @param {boolean} ladder or else the game */
function reveal(ladder) {
  byId("ladder").hidden = !ladder;
  byId("table").hidden = ladder;
}
