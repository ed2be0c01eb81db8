import { byId } from "../shared/dom.js";
import { requestJSON } from "../shared/session.js";
import { changeAbovePointer } from "./attention.js";

let shownRevision = "";

/**
 * Keeps the organiser's notice up to date.
 * @param {string} [revision] which is missing if there is none
 */
export async function showNotice(revision = "") {
  if (revision === shownRevision) return;
  const { html } = await requestJSON("api/notice");
  const notice = byId("notice");
  changeAbovePointer(notice, () => {
    notice.innerHTML = html; // the server makes it from Markdown, without raw HTML or links to scripts
    notice.hidden = html === "";
  });
  shownRevision = revision;
}
