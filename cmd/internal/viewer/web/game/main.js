import { runPage, unpack } from "../shared/load.js";
import { Game } from "./game.js";
import { Viewer } from "./viewer.js";

/**
 * Fetches the data of a tournament's game from beside the page. A page on disk
 * can load nothing but scripts, so the data is one.
 * @param {string} id
 */
function loadGame(id) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = `${encodeURIComponent(id)}.js`;
    script.onload = resolve;
    script.onerror = () => reject(new Error("the game's data is missing; planetwars report --format html makes it anew"));
    document.head.append(script);
  });
}

await runPage(async () => {
  const id = new URLSearchParams(location.search).get("game");
  if (id) await loadGame(id);
  new Viewer(new Game(JSON.parse(await unpack())));
});
