package warm

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/trial"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A game is one seat of a game that has been played.
type game struct {
	*replay.Replay
	seat   int
	player referee.Player // It starts a fresh process.
	age    int            // It is that of the process that played, and 0 for a fresh one.
	newMap bool           // That process began on another map.
}

func (g *game) isAtFault() bool {
	return slices.ContainsFunc(g.Result.Faults, func(f replay.Fault) bool { return int(f.Player) == g.seat+1 })
}

// isQuick is false if the bot came near to a time limit, which a fresh process might have
// passed, or thought for so long that its start hardly counts.
func (g *game) isQuick() bool {
	const long = 5 * time.Second
	var total time.Duration
	for i, turn := range g.Turns {
		total += turn.Think[g.seat]
		if limit := g.Rules.TimeFor(g.seat, i+1); limit > 0 && turn.Think[g.seat] > limit/2 {
			return false
		}
	}
	return total < long
}

// A finding is what a check shows. The zero value is a pass.
type finding struct {
	why       string // It is a sentence without its subject.
	remembers bool   // The bot's other warm games may be wrong too.
}

// check has fresh processes answer the game's positions.
func (g *game) check(ctx context.Context) (finding, error) {
	played := trial.AnswersIn(g.Turns[:g.Result.Turns], g.seat, g.Result.Faults)
	fresh, err := g.ask(ctx)
	turn := played.Departure(fresh)
	if turn == 0 || err != nil {
		return finding{}, err
	}
	again, err := g.ask(ctx)
	if fresh.Departure(again) > 0 {
		return finding{why: "does not repeat its own games, so it cannot be shown to forget the last one. Draw its random choices from PLANETWARS_SEED, and let no clock decide a move"}, err
	}
	return finding{remembers: true, why: fmt.Sprintf(
		"remembers earlier games: on turn %d on %s it played otherwise than a fresh process does. Look for a global, such as a turn counter or a cache, or a variable that it reads only once",
		turn, g.Result.Map)}, err
}

// ask gives a fresh process all the time that it may need.
func (g *game) ask(ctx context.Context) (trial.Answers, error) {
	const margin = 5 * time.Second
	patient := *g.Replay
	patient.Rules.TimeMargin += margin
	turns, fault, err := referee.Ask(ctx, referee.Question{Bot: g.player, Player: engine.Player(g.seat + 1), Turn: len(g.Turns), Game: &patient})
	if fault == nil {
		return trial.AnswersIn(turns, g.seat, nil), err
	}
	return trial.AnswersIn(turns[:len(turns)-1], g.seat, []replay.Fault{*fault}), err
}
