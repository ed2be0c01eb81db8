import { saveFile } from "./save.js";
import { request, Refusal, Silence } from "./session.js";

/**
 * Saves the server's answer as the file that it names. A plain link would not carry the token.
 * @param {string} path from the site's front page
 */
export async function download(path) {
  try {
    const response = await request(path);
    saveFile(fileName(response.headers.get("Content-Disposition") ?? ""), await response.blob());
  } catch (error) {
    throw error instanceof Refusal ? error : new Silence(error);
  }
}

/** @param {string} disposition in which a name that is not ASCII is percent-encoded */
function fileName(disposition) {
  const [, encoded, plain = ""] = /filename(?:\*=utf-8''(.*)|="?(.*?)"?$)/.exec(disposition) ?? [];
  return encoded ? decodeURIComponent(encoded) : plain;
}
