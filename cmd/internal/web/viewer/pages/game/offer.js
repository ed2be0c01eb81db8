import { byId, fill, html } from "../shared/dom.js";
import { Refusal, requestInTurn } from "../shared/session.js";

/**
 * Adds a button that asks the server for a game's analysis, which costs it a few seconds.
 * @param {string} id
 * @param {(analysis: import("./review.js").Analysis) => void} onAnalysis
 */
export function offerAnalysis(id, onAnalysis) {
  const button = html("button", { id: "analyze" }, "Analyze this game");
  const status = html("p", { class: "dim", role: "status" }, "Find the moves that cost most.");
  let asking = false; // a disabled button would lose the focus

  button.addEventListener("click", async () => {
    if (asking) return;
    asking = true;
    fill(status, ["Analyzing, which takes a few seconds…"]);
    try {
      const sayBusy = () => fill(status, ["The server is busy. This analysis is waiting its turn…"]);
      const response = await requestInTurn(`api/games/${encodeURIComponent(id)}/analysis`, sayBusy);
      const analysis = await response.json();
      const hadFocus = document.activeElement === button;
      onAnalysis(analysis);
      if (hadFocus) focusOnOpenMistake();
    } catch (error) {
      fill(status, [`No analysis: ${error instanceof Refusal ? error.message : "the server cannot be reached"}.`]);
    }
    asking = false;
  });
  fill(byId("review"), [button, status]);
  byId("review").hidden = false;
}

function focusOnOpenMistake() {
  const heading = byId("review").querySelector("[aria-expanded=true]");
  if (heading instanceof HTMLElement) heading.focus({ preventScroll: true });
}
