// Polling the server, and saying how that goes.

import { byId, fill } from "../shared/dom.js";
import { Refusal, requestJSON } from "../shared/session.js";
import { sentenceOf } from "./format.js";

/** @typedef {{revision: string, games: number, problem?: string, notice?: string, uploads?: import("./uploads.js").Terms}} Status */

const pollSeconds = 2;
const longestRetrySeconds = 10;

/**
 * Polls for ever, while the tab is in sight. It returns after the first try.
 * @param {(status: Status) => Promise<void>} onStatus whose failure counts as the poll's
 */
export async function followStatus(onStatus) {
  let failures = 0;
  const poll = async () => {
    let seconds = pollSeconds;
    try {
      /** @type {Status} */
      const status = await requestJSON("api/status");
      await onStatus(status);
      failures = 0;
      showTrouble(status.problem ? `${sentenceOf(status.problem)} These are the last sound results.` : "");
    } catch (error) {
      failures++;
      seconds = Math.max(Math.min(pollSeconds * failures, longestRetrySeconds), error instanceof Refusal ? error.retrySeconds : 0);
      showTrouble(`${sentenceOf(error)} These results may be out of date. Trying again…`);
    }
    setTimeout(() => whenInSight(poll), 1000 * seconds);
  };
  await poll();
}

/** @param {() => void} action */
function whenInSight(action) {
  if (document.hidden) document.addEventListener("visibilitychange", () => whenInSight(action), { once: true });
  else action();
}

/** @param {string} trouble or "" if there is none */
function showTrouble(trouble) {
  const [light, alert] = [byId("live"), byId("trouble")];
  const state = trouble ? "Not live" : "Live";
  light.classList.toggle("off", trouble !== "");
  // A screen reader would repeat an alert that was written again.
  if (light.textContent !== state) fill(light, [state]);
  if (alert.textContent !== trouble) fill(alert, [trouble || false]);
}
