// The way from a bundled bot's turn to its search. A server works that out. A page on disk cannot, and gives the command.

import { html } from "../shared/dom.js";
import { gameInAddress } from "./address.js";

/**
 * @param {import("./game.js").Game} game
 * @param {number} frame
 * @param {number} player
 * @returns {import("../shared/dom.js").Child}
 */
export function offerSearch(game, frame, player) {
  const bot = game.data.explainers?.[player - 1];
  if (!bot) return false;
  const [turn, words] = [frame + 1, "Why? See its search"];
  if (game.data.search) {
    const address = `${game.data.search}?turn=${turn}&player=${player}`;
    return html("p", { class: "search" }, html("a", { href: address, target: "_blank" }, words));
  }
  const button = html("button", {}, words);
  button.addEventListener("click", () => {
    const command = html("pre", { tabindex: "-1" }, `planetwars ask ${quoted(bot)} ${quoted(replayPath())} --turn ${turn} --player ${player} --view`);
    button.replaceWith(html("span", { class: "dim" }, "Copy this, and run it in a terminal:"), command);
    command.focus();
    getSelection()?.selectAllChildren(command);
  });
  return html("div", { class: "search" }, button);
}

/** The file that `ask` can read the game from: this page, or the replay in its run's folder. */
function replayPath() {
  if (location.protocol !== "file:") return "REPLAY";
  const id = gameInAddress();
  const url = new URL(id ? `../replays/${encodeURIComponent(id)}.json.gz` : "", location.href);
  return decodeURIComponent(url.pathname).replace(/^\/(?=[A-Za-z]:)/, ""); // Windows has a drive first.
}

/**
 * Makes text one word for a shell. Double quotes also serve on Windows, but only for harmless text.
 * @param {string} text
 */
function quoted(text) {
  if (/^[\w/.:-]+$/.test(text)) return text;
  return /^[\p{L}\p{N} _/.:,=()'-]+$/u.test(text) ? `"${text}"` : `'${text.replaceAll("'", `'\\''`)}'`;
}
