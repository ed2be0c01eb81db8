// Sending a bot from the page.

import { byId, fill, number } from "../shared/dom.js";
import { Refusal, request } from "../shared/session.js";
import { moment, sentenceOf } from "./format.js";
import { UploadList } from "./upload_list.js";

/** @typedef {{open: boolean, max_bytes: number, deadline?: string, barred?: string}} Terms */

export class UploadPanel {
  form = /** @type {HTMLFormElement} */ (byId("upload-form"));
  chooser = /** @type {HTMLInputElement} */ (byId("upload-file"));
  sendButton = /** @type {HTMLButtonElement} */ (byId("upload-send"));
  tryButton = /** @type {HTMLButtonElement} */ (byId("upload-try"));
  maxBytes = 0;

  /** @param {import("./account.js").Account | null} account */
  constructor(account) {
    this.account = account;
    this.list = account && new UploadList(account);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit(event.submitter === this.tryButton ? this.tryButton : this.sendButton);
    });
  }

  /** @param {Terms | undefined} terms which a site without uploads lacks */
  async update(terms) {
    byId("uploads").hidden = !terms;
    if (!terms) return;
    this.maxBytes = terms.max_bytes;
    this.form.hidden = !terms.open || Boolean(terms.barred) || !this.account?.bot;
    const words = this.describe(terms);
    if (byId("upload-terms").textContent !== words) fill(byId("upload-terms"), [words]);
    await this.list?.poll();
  }

  /** @param {Terms} terms */
  describe({ open, deadline, barred }) {
    if (barred) return sentenceOf(`you cannot upload, as ${barred}`);
    if (!open) return deadline ? `Uploads closed on ${moment(deadline)}.` : "Uploads are closed.";
    const until = deadline ? `Uploads are open until ${moment(deadline)}.` : "Uploads are open.";
    if (!this.account) return `${until} Sign in to send your bot.`;
    if (!this.account.bot) return until;
    return `${until} Send one source file, or your bot's folder as a zip or tar archive, of up to ${this.limit()}.`;
  }

  limit() {
    return `${number(this.maxBytes / 2 ** 20)} MiB`;
  }

  /** @param {HTMLButtonElement} button the one that was pressed */
  async submit(button) {
    const file = this.chooser.files?.[0];
    if (!file || button.disabled) return;
    const label = button.textContent;
    fill(byId("upload-error"), []);
    this.showSending(button, "Sending…", true);
    try {
      await this.send(file, button === this.tryButton);
    } catch (error) {
      fill(byId("upload-error"), [sentenceOf(error)]);
    }
    this.showSending(button, label, false);
    await this.list?.refresh().catch(() => {}); // the next poll says what is wrong
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {string} label
   * @param {boolean} isSending
   */
  showSending(button, label, isSending) {
    this.sendButton.disabled = this.tryButton.disabled = isSending;
    fill(button, [label]);
  }

  /**
   * @param {File} file
   * @param {boolean} isTrial whose file stays chosen, to be uploaded next
   */
  async send(file, isTrial) {
    if (file.size > this.maxBytes) throw new Error(`the file is over the limit of ${this.limit()}`);
    const body = await file.arrayBuffer().catch((cause) => {
      throw new Error("the file cannot be read; if it has changed since you chose it, choose it again", { cause });
    });
    try {
      const response = await request(`api/${isTrial ? "trials" : "uploads"}?${new URLSearchParams({ file: file.name })}`, { method: "POST", body });
      /** @type {import("./upload_list.js").Upload} */
      const { id } = await response.json();
      if (this.list) this.list.justSent = id;
    } catch (cause) {
      if (cause instanceof Refusal) throw cause;
      throw new Error("the server gave no answer, so the upload may not have arrived; if it is not listed below, send it again", { cause });
    }
    if (!isTrial) this.form.reset();
  }
}
