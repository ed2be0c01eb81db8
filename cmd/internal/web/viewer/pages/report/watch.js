// Links to games' pages. Those of a static report are in a folder that may not have come with it.

import { byId, fill, html } from "../shared/dom.js";
import { isPlainClick } from "./place.js";
import { encodeQuery } from "./source.js";

let gamePage = "game";
let gamePageIsMissing = false;

/**
 * @param {import("./source.js").Played} game
 * @param {number} [turn]
 */
export function watchLink(game, turn) {
  if (!game.viewable) return html("span", { class: "dim" }, "no replay");
  if (gamePageIsMissing) return html("button", { class: "watch" }, "Watch");
  return html("a", { class: "watch", href: `${gamePage}#${encodeQuery({ game: game.id, turn })}` }, "Watch");
}

/**
 * Has the links lead into a folder beside the report, or say how to get it.
 * @param {string} folder
 */
export async function watchFrom(folder) {
  gamePage = `${folder}/game.html`;
  gamePageIsMissing = await isMissing(gamePage);
  fill(byId("pages-folder"), [folder]);
  addEventListener("click", async (event) => {
    const control = event.target instanceof Element && event.target.closest(".watch");
    if (!control || !isPlainClick(event)) return;
    event.preventDefault();
    if (control instanceof HTMLAnchorElement && !(await isMissing(gamePage))) location.assign(control.href);
    else /** @type {HTMLDialogElement} */ (byId("no-replays")).showModal();
  });
}

/**
 * Reports whether a page is known not to be there. In doubt, the link is worth trying.
 * @param {string} path
 * @returns {Promise<boolean>}
 */
function isMissing(path) {
  const patience = 3000;
  const doubt = new Promise((resolve) => setTimeout(resolve, patience, false));
  return Promise.race([doubt, location.protocol === "file:" ? isMissingOnDisk(path) : isMissingOnHost(path)]);
}

/** @param {string} path */
async function isMissingOnHost(path) {
  const response = await fetch(path, { method: "HEAD", cache: "no-store" }).catch(() => null);
  return response?.status === 404;
}

/**
 * A page on disk cannot fetch, but it hears whether an object loads.
 * @param {string} path
 */
async function isMissingOnDisk(path) {
  const probe = html("object", { class: "probe", data: path, inert: "" });
  const missing = await new Promise((resolve) => {
    probe.onload = () => resolve(false);
    probe.onerror = () => resolve(true);
    document.body.append(probe);
  });
  probe.remove();
  return missing;
}
