// Package clock bills a bot for its turns: for wall time, less the time in which
// it could not run. docs/game.md gives the rules and their reasons.
//
// On Linux it reads each thread's time on and waiting for a processor from /proc: first 20 ms into
// a turn, then about every 100 ms, and before it rules a bot late. A quicker turn costs nothing.
// Waiting is excused only in a span in which some thread waited longer than all the bot's others
// ran, which the bot cannot bring about alone. An in-process bot has no thread of its own, so it
// is billed as if the whole process were its.
//
// Bots go on running when only the referee is stopped, and a reply that is waiting afterwards is
// accepted. If that bot had computed for longer than its limit meanwhile, the game is played
// again, though not alone.
//
// On a busy machine some bills stay inexact:
//
//   - The waits of children that last only a moment are estimated, so a shell bot that forks all
//     the time is billed too much.
//   - A bot that sleeps or hangs while another of its threads waits for a processor gets extra
//     wall time, unless it is the main thread that sleeps on a timer. So does any sleeping bot
//     while the referee itself is kept waiting for 20 ms or more. Neither gets extra processor
//     time.
package clock
