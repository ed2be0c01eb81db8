// Signing in and out. Each reloads the page, so that nothing drawn for one reader is left for another.

import { byId, fill, html } from "../shared/dom.js";
import { forgetToken, keepToken, pageToken, Refusal, requestJSON, takeRevocation } from "../shared/session.js";
import { sentenceOf } from "./format.js";
import { botLink } from "./links.js";

/** @typedef {{organiser: boolean, entrant?: string, bot?: string}} Account */

const wrongToken = "that token is wrong, or has been revoked";

/** @returns {Promise<Account | null>} that of whoever has signed in */
export async function fetchAccount() {
  return pageToken ? requestJSON("api/account") : null;
}

/**
 * Starts afresh if the reader's public name has changed, as the old one may now be another's.
 * @param {string | undefined} bot
 */
export async function reloadIfRenamed(bot) {
  if (bot && (await fetchAccount())?.bot !== bot) location.reload();
}

/** @param {Account | null} account */
export function showAccount(account) {
  if (account?.bot) fill(byId("account"), [`Signed in as ${account.entrant}. Your page: `, botLink(account.bot)]);
  else if (account) fill(byId("account"), ["Signed in as ", html("strong", {}, "the organiser"), ". ", html("a", { href: "organiser" }, "The organiser's page")]);
  else if (takeRevocation()) fill(byId("account"), [html("span", { class: "bad" }, "Your token has been revoked or replaced.")]);
}

export function offerSignIn() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("sign-in-dialog"));
  const token = /** @type {HTMLInputElement} */ (byId("token"));
  const remember = /** @type {HTMLInputElement} */ (byId("remember"));
  byId(pageToken ? "sign-out" : "sign-in").hidden = false;
  byId("sign-in").addEventListener("click", () => dialog.showModal());
  byId("sign-in-cancel").addEventListener("click", () => dialog.close());
  byId("sign-out").addEventListener("click", () => {
    forgetToken();
    location.reload();
  });
  dialog.addEventListener("close", () => {
    token.value = "";
    fill(byId("sign-in-error"), []);
  });
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await signIn(token.value.trim(), remember.checked);
    } catch (error) {
      fill(byId("sign-in-error"), [sentenceOf(error instanceof Refusal && error.status === 401 ? wrongToken : error)]);
      token.select();
    }
  });
}

/**
 * @param {string} token
 * @param {boolean} lasting
 */
async function signIn(token, lasting) {
  const fitsInHeader = /^[!-~]+$/.test(token);
  if (!fitsInHeader) throw new Error(wrongToken);
  await requestJSON("api/account", { token });
  try {
    keepToken(token, lasting);
  } catch (cause) {
    throw new Error("this browser is set to keep no data for the site, so it cannot stay signed in", { cause });
  }
  location.reload();
}
