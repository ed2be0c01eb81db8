// A game by hand. The server has the game and works out every future; the page only shows and asks.

import { runPage, Unavailable } from "../shared/load.js";
import { ask } from "./api.js";
import { listenToButtons, listenToKeys, listenToPointers } from "./input.js";
import { chooseRung } from "./ladder.js";
import { Table } from "./table.js";

await runPage(async () => {
  /** @type {import("./api.js").View} */
  let view = await ask("view").catch(refuse);
  if (!view.position) {
    document.body.dataset.ready = "yes";
    const rung = await chooseRung(view);
    view = await ask("start", { version: view.version, rung }).catch(refuse);
  }
  const table = new Table(view);
  listenToPointers(table);
  listenToButtons(table);
  listenToKeys(table);
});

/**
 * @param {Error} error
 * @returns {never}
 */
function refuse(error) {
  throw new Unavailable(`The game cannot be shown: ${error.message}. If planetwars play is still running, reload the page.`, { cause: error });
}
