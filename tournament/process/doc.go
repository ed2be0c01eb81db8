// Package process runs a bot as a subprocess that speaks the protocol on its
// standard input and output.
//
// A bot cannot block the referee, fill its memory or outlive [Bot.Stop].
//
// # Stopping
//
// Each bot runs in a process group of its own, or a job object on Windows, all of which is killed.
// On Linux so is a process that has left the group, if it still descends from the bot or holds one
// of its pipes. So is a daemon that does neither, if the game lasted 100 ms or had a memory limit.
// Only the sandbox stops a process that hides on purpose, or one that a bot started before its
// first input if the referee is killed at that moment.
//
// # Stderr
//
// Stderr belongs to a turn until the bot, having sent "go", waits for input again. The referee
// waits for that off the bot's clock: up to 10 ms, or 100 ms on the first turn, and never over a
// tenth of the turn's time. A line written just after "go" can still appear a turn late, or be
// lost on the last turn, if:
//
//   - it takes longer than that, or follows a sleep that looks like a wait for input, as in Go,
//     Java and Node.js;
//   - it is the bot's first line, or its first since turn 1, as the referee stops waiting for a
//     quiet bot, or one that writes only notes;
//   - on macOS or Windows, it follows a millisecond of silence.
package process
