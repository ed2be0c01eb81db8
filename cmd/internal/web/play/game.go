package play

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A game is the human against one bot.
type game struct {
	human engine.Player
	bot   referee.Player
	match *match

	record replay.Replay // Until the game is over, its result has only the map and the turns.
	state  *engine.State
	draft  []engine.Order // They are legal and normalized, and not yet sent.
	stops  []int          // The human ended a turn after so many were complete.

	inherited    int       // So many of the first turns are another game's,
	predecessors [2]string // and these played them.
}

func newGame(ctx context.Context, from *replay.Replay, human engine.Player, bot referee.Player) *game {
	g := &game{human: human, bot: bot, record: *from, inherited: len(from.Turns), predecessors: from.Result.Bots}
	g.resume(ctx, from.Turns)
	return g
}

// resume makes the game one of just these turns, and starts the bot on them.
func (g *game) resume(ctx context.Context, turns []replay.Turn) {
	g.record.Turns = slices.Clone(turns)
	g.record.Result = replay.Result{Map: g.record.Result.Map, Turns: len(turns)}
	g.state = g.stateAfter(len(turns))
	g.match = startMatch(ctx, g.record, g.human, g.bot)
}

func (g *game) stateAfter(turns int) *engine.State {
	state, _ := g.record.StateAfter(turns) // The referee has passed these turns.
	return state
}

func (g *game) isOver() bool { return g.record.Result.Reason != "" }

func (g *game) setDraft(orders []engine.Order) error {
	if err := g.state.CheckOrders(g.human, orders); err != nil {
		return err
	}
	g.draft = engine.Normalize(orders)
	return nil
}

// advance plays the draft, and then passes turns at a pace.
func (g *game) advance(ctx context.Context, p pace) error {
	first := g.state.Turn
	for {
		before := g.state.Clone()
		if err := g.playTurn(); err != nil {
			g.match.stop()
			g.resume(ctx, g.record.Turns) // The human may try again.
			return err
		}
		if before.Turn == first {
			g.stops = append(g.stops, first)
		}
		switch {
		case g.isOver():
			return nil
		case p == untilEnd:
		case p == untilNews && g.state.Turn-first < longestSkip && !hasNews(before, g.state, g.record.Turns[before.Turn].Orders, g.human):
		default:
			return nil
		}
	}
}

func (g *game) playTurn() error {
	turn, result, err := g.match.play(g.draft)
	if err != nil {
		return err
	}
	g.draft = nil
	g.record.Turns = append(g.record.Turns, turn)
	if result != nil {
		g.record.Result = *result
	}
	if len(g.record.Result.Faults) > 0 {
		return nil
	}
	g.record.Result.Turns = len(g.record.Turns)
	return g.state.Step(turn.Orders[0], turn.Orders[1])
}

// lastStop returns how many turns were complete when the human last ended one, or else one
// fewer than now.
func (g *game) lastStop() int {
	if len(g.stops) > 0 {
		return g.stops[len(g.stops)-1]
	}
	return g.state.Turn - 1
}

// cutBack keeps so many turns. The human's orders on the next become the draft.
func (g *game) cutBack(ctx context.Context, turns int) error {
	if turns < 0 || turns >= len(g.record.Turns) {
		return fmt.Errorf("turn %d has not been played", turns+1)
	}
	g.match.stop()
	g.draft = g.record.Turns[turns].Orders[g.human-1]
	g.stops = slices.DeleteFunc(g.stops, func(stop int) bool { return stop >= turns })
	g.inherited = min(g.inherited, turns)
	g.resume(ctx, g.record.Turns[:turns])
	return nil
}

// replay returns a game that is over. A seat that was taken over has both names, as in
// "mybot+human".
func (g *game) replay() *replay.Replay {
	r := g.record
	for seat, name := range r.Result.Bots {
		if earlier := g.predecessors[seat]; g.inherited > 0 && earlier != name {
			r.Result.Bots[seat] = strings.TrimSuffix(earlier, "+"+name) + "+" + name
		}
	}
	return &r
}
