// Package protocol reads and writes the text that a Planet Wars engine and its
// bots exchange, which is also the format of maps.
//
// Each turn the engine sends the state and the line "go":
//
//	P <x> <y> <owner> <ships> <growth>
//	F <owner> <ships> <source> <destination> <trip length> <turns remaining>
//
// The bot answers with any number of orders and the line "go":
//
//	<source> <destination> <ships>
//
// A bot written in Go needs only [Serve], or [ServeGame] to stay alive between games.
package protocol

import "fmt"

// A SyntaxError describes a line that cannot be accepted.
type SyntaxError struct {
	Line int // Lines count from 1.
	Err  error
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *SyntaxError) Unwrap() error { return e.Err }
