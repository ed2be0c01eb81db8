// A game's page either carries its game, or is shared by a folder's games and loads the one that its address names.

import { byId } from "../shared/dom.js";
import { runPage, Unavailable, unpack } from "../shared/load.js";
import { isServed, Refusal, reloadForNewReader, requestInTurn } from "../shared/session.js";
import { gameInAddress, resultsInAddress } from "./address.js";
import { offerDownload } from "./download.js";
import { Game } from "./game.js";
import { offerAnalysis } from "./offer.js";
import { Viewer } from "./viewer.js";

/** @param {string} id */
async function gameFromServer(id) {
  reloadForNewReader();
  try {
    const response = await requestInTurn(`game/${encodeURIComponent(id)}`);
    return await response.text();
  } catch (error) {
    const cause = error instanceof Refusal ? error.message : "the server cannot be reached";
    throw new Unavailable(`This game cannot be shown: ${cause}.`, { cause: error });
  }
}

/**
 * A page on disk can load nothing but scripts, so a game's data is one.
 * @param {string} id
 */
async function gameFromFolder(id) {
  await new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = `./${encodeURIComponent(id.slice(0, 2))}/${encodeURIComponent(id)}.js`;
    script.onload = resolve;
    script.onerror = resolve;
    document.head.append(script);
  });
  try {
    if (hasData()) return await unpack();
  } catch {
    // Damaged data has the same remedy as none.
  }
  throw new Unavailable("This game's data is missing or damaged. planetwars report --format html DIR makes it anew from the replay.");
}

function hasData() {
  return Boolean(document.getElementById("data")?.textContent);
}

/** @param {string} json */
function watchGame(json) {
  return new Viewer(new Game(JSON.parse(json)));
}

/** @param {string} results their address */
async function watchNamedGame(results) {
  const id = gameInAddress();
  addEventListener("hashchange", () => {
    if ((gameInAddress() ?? id) !== id) location.reload();
  });
  if (!id) throw new Unavailable("This address names no game. Choose one in the results.");
  byId("report").setAttribute("href", results);
  byId("report").hidden = false;
  const viewer = watchGame(await (isServed ? gameFromServer(id) : gameFromFolder(id)));
  if (isServed) offerDownload(id);
  if (isServed) offerAnalysis(id, (analysis) => viewer.addAnalysis(analysis));
}

if (hasData()) {
  await runPage(async () => void watchGame(await unpack()));
} else {
  const results = isServed ? "./#back" : `../${resultsInAddress()}#back`;
  await runPage(() => watchNamedGame(results), results);
}
