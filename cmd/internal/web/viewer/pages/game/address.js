// The turn in the address's fragment, which may hold other parameters too.

function fragmentParameters() {
  return new URLSearchParams(location.hash.slice(1));
}

/** Returns the turn in the address, or null. */
export function turnInAddress() {
  const turn = fragmentParameters().get("turn") ?? "";
  return /^\d+$/.test(turn) ? Number(turn) : null;
}

/** @param {number} turn */
export function putTurnInAddress(turn) {
  const parameters = fragmentParameters();
  parameters.set("turn", String(turn));
  history.replaceState(null, "", `#${parameters}`);
}

/** The query is where older reports put it. Some hosts drop a query when they redirect. */
export function gameInAddress() {
  return new URLSearchParams(location.hash.slice(1)).get("game") ?? new URLSearchParams(location.search).get("game");
}

/** Returns the name of the results' page, as a segment of a path. A report that has been renamed gives its own. */
export function resultsInAddress() {
  return fragmentParameters().get("from")?.match(/^[^/\\?#]+$/)?.[0] ?? "report.html";
}
