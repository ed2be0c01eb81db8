// Package warm keeps bots alive between the games of a run, since most of a quick game is a
// runtime starting. No result may depend on that.
//
// A process's first game is like any other. After that it is warm, and its age is the turns that
// it has played in earlier games. A warm game is checked by sending its positions to a fresh
// process, which must give the same orders. These are checked before they count:
//
//   - a bot's first warm game, and its first on another map than its process began on;
//   - one at over four times the age that has passed a check;
//   - one in every 64, and any in which the bot is at fault.
//
// The game at the greatest age is checked when the run ends or idles. So a bot that goes wrong at
// some age is found, whatever that is. It then gets a fresh process for each game, and the run
// withdraws its warm games and plays them again.
package warm
