// What the results of a league's finals add to any others.

/**
 * Returns "" for a rank that is sure, or that is not one of finals.
 * @param {import("./source.js").Standing} standing
 */
export function tieOf({ best_rank, worst_rank }) {
  return best_rank === worst_rank ? "" : `a tie, ${best_rank} to ${worst_rank}`;
}

/** @param {import("./source.js").Summary} summary */
export function describeFinals({ finals, standings, maps, seed }) {
  const ranks = standings.some(tieOf) ? "A tie gives the ranks that the games cannot rule out, and any other rank is sure." : "Every rank is sure.";
  return `${ranks} ${finals?.maps_per_round ? `The maps were random:${maps} with the seed` : "The seed was"} ${seed}.`;
}
