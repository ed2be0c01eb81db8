// Package simulate is the engine behind the Python package in cmd/python. It plays
// batches of games through the referee, steps saved positions, and makes every
// observation, so that the client holds no rule of the game.
//
// # The protocol
//
// The server writes the line "planetwars simulate 2", with its [Protocol], and then
// answers each message with one. A message is a count of parts, the length of each, and
// the parts. Counts and lengths are uint32, and all numbers are little-endian. The first
// part is a JSON object, and the others are binary.
//
//	"op"     other fields     binary parts           the reply
//	open     settings                                maps
//	ready    bots
//	reset    starts           the starts' positions  started; observations
//	step     starts           actions                started, ended; observations
//	save                                             positions
//	render   slot                                    pixels
//	replay   slot, filename                          the file
//	load     map, turns                              positions
//	advance  players          actions, positions...  positions
//	observe  enemy            positions...           observations
//	label    bot, enemy       positions...           actions
//	read     turn             a bot's input          positions
//	orders                    actions, a position    a bot's orders, as text
//	browse   filename, bots
//	next                                             recorded; actions, positions
//
// The first request is open. The next six are about the games that it asked for, each
// in a slot. In step, a slot with a start begins a new game, and its actions are ignored.
// The last two read a run's folder. The rest are about positions alone, and change nothing
// in the server.
//
// Actions are two parts: the length of each in bytes, as uint32, and then all of them, in a form
// of package action. A step has one for each row of the last observations. In advance, each of
// the two players is a bundled bot, or is null and has actions. A position is one part, which
// only the server reads; a reply puts one part of int32 before them, with the turns left, whether
// it is over, and the winner, for each. [observations] describes its own parts.
//
// Any reply may have notes, which are lines for the user.
//
// A request that is refused gets the reply {"error": "..."}, and has changed nothing.
// Any other failure ends the server.
package simulate

// Protocol is the version of the messages. Raise it with any change to them, here and in
// cmd/python/src/planetwars/_connection.py.
const Protocol = 2
