import { requestJSON } from "../shared/session.js";
import { encodeQuery } from "./source.js";

/** @import {Filter, Source} from "./source.js" */

// A whole class may be watching, so a page that shows large answers renews them less often.
const charactersPerSecond = 50_000;

/**
 * Asks the API, and keeps each answer until the results change.
 * @implements {Source}
 */
export class ServedSource {
  /** @type {Map<string, Promise<any>>} */
  answers = new Map();
  revision = "";
  renewedAt = 0;
  charactersSinceRenewal = 0;

  /**
   * Drops the answers if they are of another revision and it is not too soon, and reports whether it did.
   * @param {string} revision
   */
  renew(revision) {
    const seconds = (performance.now() - this.renewedAt) / 1000;
    if (revision === this.revision || this.charactersSinceRenewal > seconds * charactersPerSecond) return false;
    this.answers.clear();
    this.revision = revision;
    this.renewedAt = performance.now();
    this.charactersSinceRenewal = 0;
    return true;
  }

  standings() {
    return this.ask("standings", {});
  }

  /** @param {string} name */
  entrant(name) {
    return this.ask("entrant", { name });
  }

  /** @param {{bot?: string, map?: string}} query */
  wins(query) {
    return this.ask("wins", query);
  }

  faults() {
    return this.ask("faults", {});
  }

  /** @param {{bot?: string, offset?: number, limit: number}} query */
  maps(query) {
    return this.ask("maps", query);
  }

  /** @param {Filter & {before?: number, limit: number}} query */
  games(query) {
    return this.ask("games", query);
  }

  /**
   * @param {string} topic
   * @param {Record<string, string | number | undefined>} parameters
   */
  ask(topic, parameters) {
    const query = encodeQuery(parameters);
    const path = query ? `api/${topic}?${query}` : `api/${topic}`;
    const answer = this.answers.get(path) ?? this.download(path);
    this.answers.set(path, answer);
    return answer;
  }

  /** @param {string} path */
  async download(path) {
    try {
      const answer = await requestJSON(path);
      this.charactersSinceRenewal += JSON.stringify(answer).length;
      return answer;
    } catch (error) {
      this.answers.delete(path);
      throw error;
    }
  }
}
