// Package simulate is the engine behind the Python package in cmd/python. It plays
// batches of games through the referee, steps saved positions, and makes every
// observation, so that the client holds no rule of the game.
//
// # The protocol
//
// The server writes the line "planetwars simulate 1", with its [Protocol], and then
// answers each message with one. A message is a count of parts, the length of each, and
// the parts. Counts and lengths are uint32, and all numbers are little-endian. The first
// part is a JSON object, and the others are binary.
//
//	"op"     other fields            binary parts          the reply
//	open     settings                                      maps
//	reset    starts                  the starts' positions started; observations
//	step     starts                  actions               started, ended; observations
//	save                                                   positions
//	replay   slot, filename                                the file
//	load     map, turns                                    positions
//	advance                          actions, positions... positions
//	observe  enemy                   positions...          observations
//	read     turn                    a bot's input         positions
//	orders                           actions, a position   a bot's orders, as text
//
// The first request is open. The next four are about the games that it asked for, each
// in a slot. In step, a slot with a start begins a new game, and its actions are ignored.
// The rest are about positions alone, and change nothing in the server.
//
// Actions are two parts of int64: the length of each action, and all their numbers. There
// is one for each agent of each slot, or for both players of each position. A position is
// one part, which only the server reads; a reply puts one part of int32 before them, with
// the turns left, whether it is over, and the winner, for each. [observations] describes
// its own parts.
//
// Any reply may have notes, which are lines for the user.
//
// A request that is refused gets the reply {"error": "..."}, and has changed nothing.
// Any other failure ends the server.
package simulate

// Protocol is the version of the messages. Raise it with any change to them, here and in
// cmd/python/src/planetwars/_connection.py.
const Protocol = 1
