// Talking to the server that sent the page, as whoever has signed in. The token travels
// only in a header, so no address, log or other site's request has it.

/** Whether the page came from a server, rather than carrying its data. */
export const isServed = document.documentElement.dataset.served !== undefined;

// Several contests may share a host, each under its own path.
const tokenKey = `planetwars token ${new URL(".", location.href).pathname}`;

/** Returns the token of whoever has signed in, or "". */
export function currentToken() {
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

/** The server's refusal of a request. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * Returns the server's answer, or throws a Refusal.
 * @param {string} path from the site's front page
 * @param {RequestInit & {token?: string}} [options]
 */
export async function request(path, { token = currentToken(), ...options } = {}) {
  const response = await fetch(path, { ...options, headers: token ? { Authorization: `Bearer ${token}` } : {} });
  if (response.status === 401 && token !== "" && token === currentToken()) {
    forgetToken(); // it has been revoked, so go on as a visitor
    location.reload();
  }
  if (!response.ok) {
    const answer = await response.json().catch(() => ({})); // a proxy's errors are not JSON
    throw new Refusal(response.status, answer.error ?? `the server answered ${response.status} ${response.statusText}`);
  }
  return response;
}
