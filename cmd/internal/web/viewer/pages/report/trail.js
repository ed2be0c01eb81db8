// The way back from a game's page, whose link leads to #back. This page keeps the rest
// for as long as the tab, as two pages on disk may share no storage.

const trailKey = `planetwars trail ${location.pathname}`;

/** Notes the present entry of the history. */
export function leaveTrail() {
  try {
    sessionStorage.setItem(trailKey, JSON.stringify({ address: location.href, state: history.state }));
  } catch {
    // The browser is set to keep nothing, so the link will lead to the top.
  }
}

/** If the reader has come by that link, makes this entry of the history a copy of the one that they left. */
export function retraceTrail() {
  if (location.hash !== "#back") return;
  const { address, state } = readTrail() ?? { address: location.pathname, state: null };
  history.replaceState(state, "", address);
}

/** @returns {{address: string, state: unknown} | null} */
function readTrail() {
  try {
    return JSON.parse(sessionStorage.getItem(trailKey) ?? "null");
  } catch {
    return null;
  }
}
