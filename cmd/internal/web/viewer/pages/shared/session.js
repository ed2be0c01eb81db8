// Talking to the server that sent the page, as whoever has signed in. The token travels
// only in a header, so no address, log or other site's request has it.

/** Whether the page came from a server, rather than carrying its data. */
export const isServed = document.documentElement.dataset.served !== undefined;

// Several contests may share a host, each under its own path.
const sitePath = new URL(".", location.href).pathname;
const tokenKey = `planetwars token ${sitePath}`;
const revocationKey = `planetwars revoked ${sitePath}`;

/** The token of the reader for whom this page is drawn. It lasts until the reload that follows any change. */
export const pageToken = currentToken();

/** Returns the token that the browser keeps now, or "". */
function currentToken() {
  try {
    return sessionStorage.getItem(tokenKey) ?? localStorage.getItem(tokenKey) ?? "";
  } catch {
    return ""; // the browser is set to keep nothing
  }
}

/**
 * @param {string} token
 * @param {boolean} lasting whether to keep it after the tab is closed
 */
export function keepToken(token, lasting) {
  (lasting ? localStorage : sessionStorage).setItem(tokenKey, token);
}

export function forgetToken() {
  sessionStorage.removeItem(tokenKey);
  localStorage.removeItem(tokenKey);
}

/** Reports, only once, that the server has refused the token that this tab had. */
export function takeRevocation() {
  try {
    const wasRevoked = sessionStorage.getItem(revocationKey) !== null;
    sessionStorage.removeItem(revocationKey);
    return wasRevoked;
  } catch {
    return false; // the browser is set to keep nothing
  }
}

/** The server's refusal of a request. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {number} [retrySeconds] how long it asked to be left alone
   */
  constructor(status, message, retrySeconds = 0) {
    super(message);
    this.status = status;
    this.retrySeconds = retrySeconds;
  }
}

/** A request that got no whole answer. */
export class Silence extends Error {
  /** @param {unknown} cause */
  constructor(cause) {
    super("the server cannot be reached", { cause });
  }
}

/**
 * Reports whether a request that failed may succeed later as it is.
 * @param {unknown} error
 */
export function isPassing(error) {
  return error instanceof Silence || (error instanceof Refusal && (error.status === 429 || error.status >= 500));
}

/**
 * Returns the server's answer, or throws a Refusal.
 * @param {string} path from the site's front page
 * @param {RequestInit & {token?: string}} [options]
 */
export async function request(path, { token = pageToken, ...options } = {}) {
  // Authorization is left to the browser, which may need it for a proxy's password.
  const response = await fetch(path, { ...options, headers: token ? { "Planetwars-Token": token } : {} });
  const isOurs = response.headers.get("WWW-Authenticate") === "Bearer";
  if (response.status === 401 && isOurs && token !== "" && token === currentToken()) {
    forgetToken(); // it has been revoked, so go on as a visitor
    sessionStorage.setItem(revocationKey, "yes");
    location.reload();
  }
  if (!response.ok) {
    const answer = await response.json().catch(() => ({})); // a proxy's errors are not JSON
    const message = answer.error ?? `the server answered ${response.status} ${response.statusText}`;
    throw new Refusal(response.status, message, Number(response.headers.get("Retry-After")) || 0);
  }
  return response;
}

/**
 * Is like request, but asks again for as long as the server is too busy.
 * @param {string} path from the site's front page
 * @param {() => void} [onWait]
 */
export async function requestInTurn(path, onWait) {
  for (;;) {
    try {
      return await request(path);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 429) throw error;
      onWait?.();
      const seconds = Math.max(1, error.retrySeconds) + Math.random(); // so that a class does not ask in step
      await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    }
  }
}

/**
 * Returns the JSON of the server's answer, or throws a Refusal or a Silence.
 * @param {string} path from the site's front page
 * @param {{token?: string}} [options]
 */
export async function requestJSON(path, options = {}) {
  const patience = 20_000;
  try {
    const response = await request(path, { ...options, signal: AbortSignal.timeout(patience) });
    return await response.json();
  } catch (error) {
    throw error instanceof Refusal ? error : new Silence(error);
  }
}

/** Reloads the page once it is another's: after signing in or out in another tab, or on a page that Back has left. */
export function reloadForNewReader() {
  const check = () => {
    if (currentToken() !== pageToken) location.reload();
  };
  addEventListener("storage", check);
  addEventListener("pageshow", check);
}
