package viewer

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"io"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/coach/ask"
	"github.com/planetwars/planetwars/cmd/internal/coach/thought"
	"github.com/planetwars/planetwars/engine"
)

//go:embed bundles/thought.html
var thoughtBundle string

// A Thought is what a page shows of a bot's thinking on one turn.
type Thought struct {
	Title   string          `json:"title"`
	Content thought.Thought `json:"thought"`

	// The rest is left out for a game other than Planet Wars.
	Position *engine.State `json:"-"` // It has the players in their own seats.
	Player   engine.Player `json:"player"`
	Turn     int           `json:"turn"`
}

// OfAnswer returns the page of what a bot said when it was asked.
func OfAnswer(a *ask.Answer) Thought {
	t := Thought{Title: a.Headline(), Content: a.Thought, Position: a.State(), Player: a.Player, Turn: a.Turn}
	if a.Recorded != nil && !a.Recorded.Same {
		t.Title += " That differs from the recorded game."
	}
	return t
}

// explainers returns the bundled bots to whose searches a game's page leads.
func (g Game) explainers() (bots [2]string) {
	for seat, name := range g.Bots {
		if spec, explains := ask.ExplainerNamed(name); explains && g.Replay != nil {
			bots[seat] = spec.String()
		}
	}
	return bots
}

// Write writes the page. If the error is [ErrTooLarge], it has written nothing.
func (t Thought) Write(w io.Writer) error {
	var board bytes.Buffer
	if t.Position != nil {
		g := Game{Start: t.Position, states: slices.Values([]*engine.State{t.Position})}
		if err := g.WriteData(&board); err != nil {
			return err
		}
	}
	data := struct {
		Thought
		Board json.RawMessage `json:"board,omitempty"`
	}{t, board.Bytes()}
	return writePageOf(w, thoughtBundle, data)
}
