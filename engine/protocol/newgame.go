package protocol

import (
	"bytes"
	"strings"
)

// A bot that declares keep_alive may be sent, after a game, a line with this word and the
// environment variables of its next game.
const newGame = "newgame"

// Ready is the line with which a bot accepts a new game. Nothing more is sent until it has.
const Ready = "ready\n"

// NewGame returns the line that asks a bot to start over as if it had been started with some
// variables. Each is NAME=VALUE, and has no spaces.
func NewGame(variables []string) []byte {
	return []byte(newGame + " " + strings.Join(variables, " ") + "\n")
}

// IsReady reports whether a line is [Ready], in any letter case and with any space around it.
func IsReady(line []byte) bool {
	return bytes.EqualFold(bytes.TrimSpace(line), bytes.TrimSpace([]byte(Ready)))
}
