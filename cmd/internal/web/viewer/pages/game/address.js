// The parameters in the address's fragment.

function fragmentParameters() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * Returns a whole number in the address, or null.
 * @param {string} name
 */
export function numberInAddress(name) {
  const text = fragmentParameters().get(name) ?? "";
  return /^\d+$/.test(text) ? Number(text) : null;
}

/** @param {Record<string, string | number | null>} values of which null removes its parameter */
export function putInAddress(values) {
  const parameters = fragmentParameters();
  for (const [name, value] of Object.entries(values)) {
    if (value === null) parameters.delete(name);
    else parameters.set(name, String(value));
  }
  history.replaceState(null, "", `#${parameters}`);
}

export function addressHidesResult() {
  return fragmentParameters().get("result") === "hidden";
}

/** The query is where older reports put it. Some hosts drop a query when they redirect. */
export function gameInAddress() {
  return fragmentParameters().get("game") ?? new URLSearchParams(location.search).get("game");
}

/** Returns the name of the results' page, as a segment of a path. A report that has been renamed gives its own. */
export function resultsInAddress() {
  return fragmentParameters().get("from")?.match(/^[^/\\?#]+$/)?.[0] ?? "report.html";
}
