package viewer

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"io"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

//go:embed bundles/thought.html
var thoughtBundle string

// A Thought is what a page shows of a bot's thinking on one turn.
type Thought struct {
	Title   string `json:"title"`
	Content any    `json:"thought"` // It encodes as the Thought of pages/thought/main.js.

	// The rest is left out for a game other than Planet Wars.
	Position *engine.State `json:"-"` // It has the players in their own seats.
	Player   engine.Player `json:"player"`
	Turn     int           `json:"turn"`
	Bots     [2]string     `json:"-"`
}

// Write writes the page. If the error is [ErrTooLarge], it has written nothing.
func (t Thought) Write(w io.Writer) error {
	var board bytes.Buffer
	if t.Position != nil {
		g := Game{Bots: t.Bots, Start: t.Position, states: slices.Values([]*engine.State{t.Position})}
		if err := g.WriteData(&board); err != nil {
			return err
		}
	}
	data := struct {
		Thought
		Board json.RawMessage `json:"board,omitempty"`
	}{t, board.Bytes()}
	return writePage(w, thoughtBundle, func(w io.Writer) error {
		return writePacked(w, dataTag("data"), dataEnd, func(w io.Writer) error { return json.NewEncoder(w).Encode(data) })
	})
}
