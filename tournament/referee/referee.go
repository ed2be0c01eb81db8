// Package referee plays one game between two bots: it keeps the clocks, rules
// on faults and records what happened.
//
// A bot's fault is a result. Cancellation, a program that cannot start or a
// failed write is an error, and is never scored.
package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Player is a bot that can be started for any number of games.
type Player struct {
	Name string

	// New, if not nil, makes a bot that plays in this process. Such a bot is
	// trusted to return when its context is done.
	New func(engine.Setup) engine.Bot

	// Orders, if not nil, takes the place of a bot, for a caller that is itself the player. It
	// returns the next turn's orders, and has no clock.
	Orders func() []engine.Order

	// Command starts the bot as a subprocess, if New is nil.
	Command process.Command

	// Params, which [Player.With] sets, are applied to Command. Vary, if not nil, makes
	// the player for some values, as one that plays in this process must.
	Params Params
	Vary   func(Params) (Player, error)

	// Lease, if not nil, is called before each game, and takes the place of Command.
	Lease func() (Lease, error)

	// Reuse says whether a run may give one subprocess several games.
	Reuse Reuse
}

// Reuse is how far a bot is trusted to begin a game anew when it is sent "newgame".
type Reuse int

// The degrees of that trust.
const (
	NoReuse      Reuse = iota // The bot is never sent that line.
	CheckedReuse              // Its games are checked against a fresh process.
	TrustedReuse              // They need not be.
)

// A Game is all that decides a game.
type Game struct {
	Map     engine.Map
	Players [2]Player
	Rules   replay.Rules // They are changed by [replay.Rules.From].
	Seed    uint64

	// Opening has the orders of any first turns. On those, the bots' own are judged but not played.
	Opening []replay.Turn

	// Log, if not nil, receives the traffic with subprocesses in the form of
	// PlayGame.jar's log.
	Log io.Writer

	// Stderr has, for each seat, nil or a writer that is given all that a
	// subprocess writes there, as it arrives. Its errors are ignored.
	Stderr [2]io.Writer

	// OnTurn, if not nil, is called after each turn with what the bots did and
	// the resulting state; after the turn of a forfeit, the state is unchanged.
	// It must not change or keep either. An error ends the game.
	OnTurn func(turn *replay.Turn, after *engine.State) error

	explained int // It is the turn of a [Question] with Explain, or 0.
}

// Play plays a game. No process of either bot is left when it returns, unless its lease
// started it.
func Play(ctx context.Context, g Game) (replay.Result, error) {
	m, err := Start(ctx, g)
	if err != nil {
		return replay.Result{}, err
	}
	result, over := m.Result()
	for err == nil && !over {
		err = m.Step(ctx)
		result, over = m.Result()
	}
	if err := cmp.Or(m.Stop(), err); err != nil { // The first explains any other.
		return replay.Result{}, err
	}
	return result, nil
}

// Record is like [Play], and keeps every turn.
func Record(ctx context.Context, g Game) (*replay.Replay, error) {
	r := &replay.Replay{Start: g.Map.Start, Seed: g.Seed}
	onTurn := g.OnTurn
	g.OnTurn = func(turn *replay.Turn, after *engine.State) error {
		r.Turns = append(r.Turns, detach(turn))
		if onTurn != nil {
			return onTurn(turn, after)
		}
		return nil
	}
	var err error
	if r.Result, err = Play(ctx, g); err != nil {
		return nil, err
	}
	r.Rules = g.Rules.From(r.Start)
	return r, nil
}

// detach returns a copy of a turn that does not share the seats' memory.
func detach(turn *replay.Turn) replay.Turn {
	kept := *turn
	for seat, orders := range turn.Orders {
		kept.Orders[seat] = append([]engine.Order(nil), orders...)
	}
	return kept
}

func (g *Game) check() error {
	if err := g.Rules.Check(); err != nil {
		return err
	}
	s := g.Map.Start
	switch {
	case s == nil:
		return errors.New("the game has no map")
	case s.Turn != 0:
		return fmt.Errorf("the map is a state on turn %d; a game starts on turn 0", s.Turn)
	case !s.Origin.IsZero() && (s.Origin.Turn < 1 || s.Origin.Turn > s.Origin.Limit || s.Origin.Limit > engine.MaxTurns):
		return fmt.Errorf("the map claims to be %s, which no game has", s.Origin)
	case g.Rules.Memory > 0 && !process.CanLimitMemory:
		return errors.New("a memory limit needs Linux")
	}
	var most float64
	for owner := range engine.Player(3) {
		most += float64(s.Ships(owner)) + float64(s.Production(owner))*float64(g.Rules.From(s).Turns+s.Board.LongestTrip())
	}
	if most > math.MaxInt {
		return errors.New("this game's ships could overflow an integer here; it needs a 64-bit build")
	}
	return nil
}
