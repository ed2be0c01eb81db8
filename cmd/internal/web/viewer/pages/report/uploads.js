// Sending a bot from the page.

import { byId, fill, number } from "../shared/dom.js";
import { Refusal, request } from "../shared/session.js";
import { moment, sentenceOf } from "./format.js";
import { UploadList } from "./upload_list.js";

/** @typedef {NonNullable<import("./live.js").Status["uploads"]>} Terms */

export class UploadPanel {
  form = /** @type {HTMLFormElement} */ (byId("upload-form"));
  chooser = /** @type {HTMLInputElement} */ (byId("upload-file"));
  button = /** @type {HTMLButtonElement} */ (byId("upload-send"));
  maxBytes = 0;

  /** @param {import("./account.js").Account | null} account */
  constructor(account) {
    this.account = account;
    this.list = account && new UploadList(account);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    byId("choice-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.choose();
    });
  }

  /** @param {Terms | undefined} terms which a site without uploads lacks */
  async update(terms) {
    byId("uploads").hidden = !terms;
    if (!terms) return;
    this.maxBytes = terms.max_bytes;
    this.form.hidden = !terms.open || !this.account?.bot;
    byId("choice-form").hidden = this.form.hidden;
    const words = this.describe(terms);
    if (byId("upload-terms").textContent !== words) fill(byId("upload-terms"), [words]);
    await this.list?.poll();
  }

  /** @param {Terms} terms */
  describe({ open, deadline }) {
    if (!open) return deadline ? `Uploads closed on ${moment(deadline)}.` : "Uploads are closed.";
    const until = deadline ? `Uploads are open until ${moment(deadline)}.` : "Uploads are open.";
    if (!this.account) return `${until} Sign in to send your bot.`;
    if (!this.account.bot) return until;
    return `${until} Send one source file, or your bot's folder as a zip or tar archive, of up to ${this.limit()}.`;
  }

  limit() {
    return `${number(this.maxBytes / 2 ** 20)} MiB`;
  }

  async submit() {
    const file = this.chooser.files?.[0];
    if (!file || this.button.disabled) return;
    fill(byId("upload-error"), []);
    fill(byId("choice-done"), []);
    this.showSending(true);
    try {
      await this.send(file);
    } catch (error) {
      fill(byId("upload-error"), [sentenceOf(error)]);
    }
    this.showSending(false);
    await this.list?.refresh().catch(() => {}); // the next poll says what is wrong
  }

  async choose() {
    const version = /** @type {HTMLInputElement} */ (byId("choice-version")).value;
    fill(byId("upload-error"), []);
    fill(byId("choice-done"), []);
    try {
      await request(`api/choice?${new URLSearchParams({ version })}`, { method: "POST" });
      fill(byId("choice-done"), [`Version ${version} plays.`]);
    } catch (error) {
      fill(byId("upload-error"), [sentenceOf(error)]);
    }
  }

  /** @param {boolean} isSending */
  showSending(isSending) {
    this.button.disabled = isSending;
    fill(this.button, [isSending ? "Sending…" : "Upload"]);
  }

  /** @param {File} file */
  async send(file) {
    if (file.size > this.maxBytes) throw new Error(`the file is over the limit of ${this.limit()}`);
    const body = await file.arrayBuffer().catch((cause) => {
      throw new Error("the file cannot be read; if it has changed since you chose it, choose it again", { cause });
    });
    try {
      const response = await request(`api/uploads?${new URLSearchParams({ file: file.name })}`, { method: "POST", body });
      /** @type {import("./upload_list.js").Upload} */
      const { id } = await response.json();
      if (this.list) this.list.justSent = id;
    } catch (cause) {
      if (cause instanceof Refusal) throw cause;
      throw new Error("the server gave no answer, so the upload may not have arrived; if it is not listed below, send it again", { cause });
    }
    this.form.reset();
  }
}
