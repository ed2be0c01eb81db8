// Links to games' pages. Those of a static report are in a folder that may not have come with it.

import { byId, fill, html } from "../shared/dom.js";
import { isPlainClick } from "./place.js";
import { encodeQuery } from "./source.js";

let gamePage = "game";
let gamePageIsMissing = false;
/** @type {string | undefined} the name of this page, for the way back, if a game's page would not guess it */
let ownName;
/** @type {string | undefined} */
let replaysFolder;

/**
 * @param {import("./source.js").Played} game
 * @param {number} [turn]
 */
export function watchLink(game, turn) {
  if (!game.viewable) return html("span", { class: "dim" }, "no replay");
  if (gamePageIsMissing) return html("button", { class: "watch" }, "Watch");
  const watch = html("a", { class: "watch", href: `${gamePage}#${encodeQuery({ game: game.id, turn, from: ownName })}` }, "Watch");
  if (!replaysFolder) return watch;
  const download = html("a", { class: "download quiet", href: `${replaysFolder}/${game.id}.json.gz`, download: "", title: "Download the replay" }, "Download");
  return html("span", {}, watch, "\u00a0·\u00a0", download);
}

/**
 * Has the links lead into a folder beside the report, or say how to get it.
 * @param {{pages: string, replays?: string}} folders those of the games' pages, and of any replays to download
 */
export async function watchFrom({ pages: folder, replays }) {
  const name = location.pathname.slice(location.pathname.lastIndexOf("/") + 1);
  if (name !== "report.html") ownName = name || ".";
  replaysFolder = replays;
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

/**
 * Some hosts answer 403 for a missing file, and others for any HEAD, so a refusal is asked again.
 * @param {string} path
 */
async function isMissingOnHost(path) {
  /** @param {string} method */
  const isRefused = async (method) => {
    const response = await fetch(path, { method, cache: "no-store" }).catch(() => null);
    return [403, 404, 410].includes(response?.status ?? 0);
  };
  return (await isRefused("HEAD")) && isRefused("GET");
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
