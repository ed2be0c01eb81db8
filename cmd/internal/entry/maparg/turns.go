package maparg

import (
	"fmt"
	"io"
	"sync"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// A TurnLimit is one that the user may have asked for. It must be applied to each map that
// may come from the middle of a game, since the referee takes such a map's own limit.
type TurnLimit struct {
	Turns int // It is 0 if none was asked for.
	notes io.Writer
	noted sync.Once
}

// NewTurnLimit returns a limit of so many turns, or none for 0, that writes its note to notes.
func NewTurnLimit(turns int, notes io.Writer) *TurnLimit {
	return &TurnLimit{Turns: turns, notes: notes}
}

// Apply returns the map with this limit in its [engine.Origin], if it has one. A limit
// that has already passed is counted from the map's turn instead, with one note.
func (l *TurnLimit) Apply(m engine.Map) engine.Map {
	origin := m.Start.Origin
	if origin.IsZero() || l.Turns == 0 {
		return m
	}
	limit := l.Turns
	if limit < origin.Turn {
		limit = min(origin.Turn-1+l.Turns, engine.MaxTurns)
		l.noted.Do(func() {
			fmt.Fprintf(l.notes, "note: %s starts on turn %d, past the limit of %d, so it is played for %s\n",
				text.Line(m.Name), origin.Turn, l.Turns, text.Count(l.Turns, "more turn"))
		})
	}
	m.Start = m.Start.Clone()
	m.Start.Origin.Limit = limit
	return m
}
