// Package trial plays the start of a game that does not count, to see whether a bot gives
// the same answers twice.
package trial

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

const (
	// thinkingTime is how long a bot may think after its first turn before the trial ends.
	thinkingTime = time.Second
	// margin keeps a busy machine from ending it sooner.
	margin = 2 * time.Second
	// patience ends a trial that has no clock.
	patience = 20 * time.Second
)

// A Game is one seat of a game against an opponent who always does the same.
type Game struct {
	start    *engine.State
	rules    replay.Rules
	seed     uint64
	seat     int
	opponent engine.BotFunc
}

// Standard returns a game on a map of the contest's shape, against a weak opponent.
func Standard(rules replay.Rules) Game {
	text := []byte("P 12 12 0 40 4\nP 4 5 1 100 5\nP 20 19 2 100 5\n")
	for i := range 10 {
		x, y, ships, growth := 1+i, 2+i*7%20, 10+i*13%70, 1+i%5
		text = fmt.Appendf(text, "P %d.5 %d 0 %d %d\nP %d.5 %d 0 %d %d\n", x, y, ships, growth, 23-x, 24-y, ships, growth)
	}
	start, err := protocol.Parse(text)
	if err != nil {
		panic(err) // The text is constant.
	}
	return Game{start: start, rules: rules, opponent: func(s *engine.State) (orders []engine.Order) {
		const garrison = 40
		for id, p := range s.Planets {
			if target := (id + s.Turn) % len(s.Planets); p.Owner == engine.Me && p.Ships > garrison && target != id {
				orders = append(orders, engine.Order{Source: id, Destination: target, Ships: p.Ships / 2})
			}
		}
		return orders
	}}
}

// Recorded returns a seat of a game that has been played, and the answers given there. The
// opponent repeats those of its orders that are still legal.
func Recorded(r *replay.Replay, seat int) (Game, Answers) {
	then := AnswersIn(r.Turns[:r.Result.Turns], seat, r.Result.Faults)
	return Game{start: r.Start, rules: r.Rules, seed: r.Seed, seat: seat, opponent: func(s *engine.State) (orders []engine.Order) {
		if s.Turn >= len(r.Turns) {
			return nil
		}
		planets := slices.Clone(s.Planets)
		for _, o := range r.Turns[s.Turn].Orders[1-seat] {
			if source := &planets[o.Source]; source.Owner == engine.Me && source.Ships >= o.Ships {
				source.Ships -= o.Ships
				orders = append(orders, o)
			}
		}
		return orders
	}}, then
}

var errEnough = errors.New("the trial has gone on long enough")

// Play has a player take the seat.
func (g Game) Play(ctx context.Context, player referee.Player) (a Answers, err error) {
	game := referee.Game{Map: engine.Map{Start: g.start}, Rules: g.rules, Seed: g.seed}
	game.Rules.TimeMargin = max(game.Rules.TimeMargin, margin)
	if !process.CanLimitMemory {
		game.Rules.Memory = 0
	}
	game.Players[g.seat] = player
	game.Players[1-g.seat].New = func(engine.Setup) engine.Bot { return g.opponent }
	var thought time.Duration
	game.OnTurn = func(turn *replay.Turn, after *engine.State) error {
		if wasForfeited := after.Turn == len(a.orders); wasForfeited {
			return nil
		}
		if a.orders = append(a.orders, slices.Clone(turn.Orders[g.seat])); len(a.orders) > 1 {
			thought += turn.Think[g.seat]
		} else {
			a.OnTime = g.rules.TimeFor(g.seat, 1) == 0 || turn.Think[g.seat] < g.rules.TimeFor(g.seat, 1)
		}
		if thought > thinkingTime {
			return errEnough
		}
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, g.rules.TimeFor(g.seat, 1)+g.rules.TimeFor(g.seat, 2)+patience)
	defer cancel()
	result, err := referee.Play(limited, game)
	if errors.Is(err, errEnough) || limited.Err() != nil {
		err = nil
	}
	a.setFault(result.Faults, g.seat)
	return a, errors.Join(err, ctx.Err()) // A signal may have reached the bot too.
}
