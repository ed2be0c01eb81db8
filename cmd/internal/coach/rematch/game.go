package rematch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Game is what became of one bot's side of a recorded game.
type Game struct {
	ID      string
	Player  engine.Player
	Outcome Outcome
	Turn    int    // It departed or stopped on this one, counted from 1.
	Detail  string // It says what it did then.
}

// An Outcome is a kind of [Game].
type Outcome int

// The outcomes.
const (
	Repeated        Outcome = iota
	RepeatedToLimit         // It repeated as far as a forfeit that rests on the clock or the machine.
	Departed                // Given the same input, it did something else.
	Stopped                 // It was stopped by what may be this machine's doing, with no departure before that.
	Untested                // The record has no turn to compare.
)

// grace is added to the margin, of which bots are not told. The question is what a bot plays,
// and not whether this machine is as fast as that one was.
const grace = 2 * time.Second

var errSettled = errors.New("the rest of the game would show nothing")

// playAgain has a player take a seat against the recorded orders of the other.
func playAgain(ctx context.Context, player referee.Player, seat int, record *replay.Replay) (Game, error) {
	c := newComparison(record, seat)
	if c.lastTurn == 0 {
		c.game.Outcome = Untested
		return c.game, nil
	}
	game := referee.Game{Map: engine.Map{Start: record.Start}, Rules: record.Rules, Seed: record.Seed, OnTurn: c.compareTurn}
	game.Players[seat], game.Players[1-seat] = player, recordedPlayer(record, 1-seat)
	game.Rules.TimeMargin = max(game.Rules.TimeMargin, game.Rules.TurnTime, game.Rules.Odds[seat], grace)
	if !process.CanLimitMemory {
		game.Rules.Memory = 0
	}
	result, err := referee.Play(ctx, game)
	switch {
	case ctx.Err() != nil: // The signal may have reached the bot too.
		return Game{}, ctx.Err()
	case err != nil && !errors.Is(err, errSettled):
		return Game{}, err
	case len(result.Faults) > 0:
		c.compareFault(result.Faults[0])
	}
	return c.game, nil
}

func recordedPlayer(record *replay.Replay, seat int) referee.Player {
	return referee.Player{New: func(engine.Setup) engine.Bot {
		return engine.BotFunc(func(s *engine.State) []engine.Order { return record.Turns[s.Turn].Orders[seat] })
	}}
}

// A comparison holds a game in play against its record.
type comparison struct {
	record   *replay.Replay
	seat     int
	forfeit  *replay.Fault // It is the bot's in the record, if it should commit that again.
	lastTurn int           // No later one can be compared.
	turn     int
	game     Game
}

func newComparison(record *replay.Replay, seat int) *comparison {
	c := &comparison{record: record, seat: seat, lastTurn: record.Result.Turns}
	c.game.Player = engine.Player(seat + 1)
	for _, f := range record.Result.Faults {
		switch {
		case f.Player != c.game.Player:
		case restsOnMachine(f):
			c.game.Outcome = RepeatedToLimit
		default:
			c.forfeit, c.lastTurn = &f, f.Turn
		}
	}
	return c
}

func restsOnMachine(f replay.Fault) bool {
	return f.Kind == replay.Timeout || f.Kind == replay.MemoryLimit || f.Doubtful
}

// compareTurn is the game's [referee.Game.OnTurn].
func (c *comparison) compareTurn(played *replay.Turn, after *engine.State) error {
	c.turn++
	if wasForfeited := after.Turn < c.turn; wasForfeited {
		return nil
	}
	now, then := played.Orders[c.seat], c.record.Turns[c.turn-1].Orders[c.seat]
	switch {
	case c.turn > c.record.Result.Turns:
		c.settle(Departed, "it played on, where the record has "+describeFault(*c.forfeit))
	case !slices.Equal(now, then):
		c.settle(Departed, describeDifference(now, then))
	case c.turn < c.lastTurn:
		return nil
	}
	return errSettled
}

func (c *comparison) compareFault(f replay.Fault) {
	switch {
	case c.forfeit != nil && f.Turn == c.forfeit.Turn && f.Kind == c.forfeit.Kind:
	case f.Player != c.game.Player:
		c.settle(Stopped, "the referee ran out of time")
	case restsOnMachine(f), f.Kind == replay.Crash: // This machine may lack what it needs.
		c.settle(Stopped, strings.TrimSpace(describeFault(f)+"\n"+say.LastWords(f)))
	default:
		c.settle(Departed, describeFault(f)+", which the record does not have")
	}
}

func (c *comparison) settle(outcome Outcome, detail string) {
	c.game.Outcome, c.game.Turn, c.game.Detail = outcome, c.turn, detail
}

func describeFault(f replay.Fault) string { return "a forfeit (" + say.FaultCause(f) + ")" }

// describeDifference leaves out the orders that two lists begin with alike.
func describeDifference(now, then []engine.Order) string {
	same := 0
	for same < min(len(now), len(then)) && now[same] == then[same] {
		same++
	}
	describe := func(orders []engine.Order) string {
		switch {
		case same < len(orders):
			return fmt.Sprintf("the order %q", orders[same])
		case same > 0:
			return "no further order"
		}
		return "no order"
	}
	return fmt.Sprintf("it gave %s, where the record has %s", describe(now), describe(then))
}
