import { byId, fill, html } from "../shared/dom.js";
import { download } from "../shared/download.js";

/**
 * Adds a button that saves a game's replay from the server, with all that the reader may see.
 * @param {string} id
 */
export function offerDownload(id) {
  const button = html("button", { id: "download" }, "Download the replay");
  const trouble = html("span", { class: "bad", role: "alert" });
  button.addEventListener("click", () => {
    fill(trouble, []);
    download(`api/games/${encodeURIComponent(id)}/replay`).catch((error) => fill(trouble, [` No replay: ${error.message}.`]));
  });
  byId("planet").after(html("p", {}, button, trouble));
}
