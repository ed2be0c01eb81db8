// Package cluster spreads a tournament over machines through NATS JetStream.
// An [Executor] queues the games, and any number of [Worker] processes play them.
//
// Only data crosses the wire. A job names its bots by digest, and a worker plays
// it with bots of its own or not at all.
//
// # Failures
//
// A live worker signals progress every 2 s, and the games of one that is silent for 10 s go to
// another. An outage of the server uses up none of a game's attempts, and nor does a paused worker
// that comes back. A result is stored before its job is acknowledged, so a game may be played
// twice; it counts once.
//
// # Storage
//
// Jobs take up to a quarter of the reserved size, and a compressed replay may take half. A game
// that does not fit is not scored, and an error names it. A full stream makes the sender wait, and
// drops nothing.
//
// # Fetched bots
//
// A bot travels in replies of up to 128 KiB, so it takes none of the server's storage, and a
// transfer goes on after an outage from where it was. The runner stops handing out a bot that has
// had no game for a minute. A worker deletes one that no run has asked about for an hour, and all
// of them when it ends.
package cluster
