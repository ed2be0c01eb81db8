// Package reply reads what a subprocess wrote on stdout in one turn.
package reply

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

// A Reply is a turn's lines, sorted by kind.
type Reply struct {
	Orders []engine.Order
	Stray  []byte // These lines are not three numbers.
	// Ignored counts the stray lines that are no fault.
	Ignored int
	// Err describes the first line that is a fault: three numbers that are not all
	// integers or, under strict rules, a stray line.
	Err error
}

// Parse replaces r, reusing its memory.
func (r *Reply) Parse(output []byte, strict bool) {
	*r = Reply{Orders: r.Orders[:0], Stray: r.Stray[:0]}
	for raw := range bytes.Lines(output) {
		line := bytes.TrimSpace(raw)
		if len(line) == 0 || protocol.IsGo(line) {
			continue
		}
		order, err := protocol.ParseOrder(line)
		if err == nil {
			r.Orders = append(r.Orders, order)
			continue
		}
		stray := errors.Is(err, protocol.ErrNotOrder)
		if stray {
			r.Stray = append(r.Stray, raw...)
		}
		if stray && !strict {
			r.Ignored++
		} else if r.Err == nil {
			r.Err = fmt.Errorf("line %.200q: %w", line, err)
		}
	}
}
