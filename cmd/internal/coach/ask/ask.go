// Package ask finds what a bot plays in one position, and says it.
package ask

import (
	"context"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/coach/thought"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// An Answer is what a bot did when it was asked. docs/formats.md describes its JSON.
type Answer struct {
	Bot      string        `json:"bot"`
	Position string        `json:"position"`
	Player   engine.Player `json:"player"`
	Turn     int           `json:"turn"`
	Orders   say.Orders    `json:"orders"`
	Stderr   string        `json:"stderr"`
	Stdout   string        `json:"stdout"` // It has the lines that were not orders.
	Fault    *replay.Fault `json:"fault,omitempty"`
	Recorded *Recorded     `json:"recorded,omitempty"` // It is nil for a map.
	thought.Thought

	state     *engine.State // It is as the bot saw it.
	explained bool
}

// Recorded is what a replay holds of the turn and seat.
type Recorded struct {
	Bot    string         `json:"bot"`
	Orders say.Orders     `json:"orders"`
	Faults []replay.Fault `json:"faults,omitempty"` // With any, the turn was not played, and no orders were kept.
	Same   bool           `json:"same"`

	// FirstDifference is the first of the earlier turns on which the bot's orders were
	// not the recorded ones, or 0.
	FirstDifference int `json:"first_difference,omitempty"`
}

// Ask puts the question, whose game goes by the given name.
func Ask(ctx context.Context, q referee.Question, name string) (*Answer, error) {
	turns, fault, err := referee.Ask(ctx, q)
	if err != nil {
		return nil, err
	}
	state, err := q.Game.StateAfter(q.Turn - 1)
	if err != nil {
		return nil, err
	}
	if q.Player == engine.Player2 {
		state.SwapSides()
	}
	seat, last := q.Player-1, turns[len(turns)-1]
	a := &Answer{Bot: q.Bot.Name, Position: name, Player: q.Player, Turn: q.Turn, Orders: last.Orders[seat], Fault: fault, state: state, explained: q.Explain}
	if len(turns) == q.Turn {
		a.Stderr, a.Stdout = last.Stderr[seat], last.Stdout[seat]
		var played note.Orders
		if fault == nil {
			played = note.OrdersOf(a.Orders)
		}
		a.Thought = thought.Read(last.Notes[seat], len(state.Planets), played)
	}
	if len(q.Game.Turns) > 0 {
		a.Recorded = a.compare(q.Game, turns[:len(turns)-1])
	}
	return a, nil
}

// State returns the position that was asked about, with the players in their own seats.
func (a *Answer) State() *engine.State {
	s := a.state.Clone()
	if a.Player == engine.Player2 {
		s.SwapSides()
	}
	return s
}

// compare sets the answer, and the bot's earlier turns, against the game's.
func (a *Answer) compare(game *replay.Replay, earlier []replay.Turn) *Recorded {
	seat := a.Player - 1
	r := &Recorded{Bot: game.Result.Bots[seat], Orders: game.Turns[a.Turn-1].Orders[seat]}
	if a.Turn > game.Result.Turns {
		r.Faults = game.Result.Faults
	}
	r.Same = a.Fault == nil && r.Faults == nil && slices.Equal(a.Orders, r.Orders)
	for i, turn := range earlier {
		if !slices.Equal(turn.Orders[seat], game.Turns[i].Orders[seat]) {
			r.FirstDifference = i + 1
			break
		}
	}
	return r
}
