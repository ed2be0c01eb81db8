package simulate

import (
	"context"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/research/action"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// An episode is a game that is played a turn at a time.
type episode struct {
	position                   // It is the latest.
	agents   []engine.Player   // They are the seats whose orders come from the client.
	orders   [2][]engine.Order // They are the agents' for the next turn, by seat.
	log      orderLog
	record   replay.Replay // It has no turns, and its result is complete once the game is over.
	over     bool

	// refereed is nil if nobody can forfeit. It costs about as much as the turn itself.
	refereed *refereed
}

// newEpisode puts agents in some seats of a game. Any other that has no bot is idle.
func newEpisode(game referee.Game, agents []engine.Player, f format) *episode {
	rules := game.Rules.From(game.Map.Start)
	e := &episode{
		position: position{game.Map.Start.Clone(), rules.Turns},
		agents:   agents,
		record:   replay.Replay{Start: game.Map.Start, Rules: rules, Seed: game.Seed},
	}
	e.record.Result = replay.Result{Map: game.Map.Name, Bots: [2]string{game.Players[0].Name, game.Players[1].Name}}

	const safeFleets = 50_000 // The referee lets a player launch at least so many.
	mayLaunchMore := len(e.Planets)*max(1, f.OrdersPerPlanet) > safeFleets/e.limit
	if f.RawOrders || mayLaunchMore || slices.ContainsFunc(game.Players[:], isBot) {
		e.refereed = newRefereed(game, e)
	}
	return e
}

func isBot(p referee.Player) bool { return p.New != nil || p.Command.Args != nil || p.Lease != nil }

// step plays a turn, with an action for each agent.
func (e *episode) step(ctx context.Context, form action.Form, turn *action.Turn, actions []action.Action) error {
	turn.Begin(e.State)
	for i, agent := range e.agents {
		e.orders[agent-1] = form.AppendOrders(e.orders[agent-1][:0], actions[i], turn, agent)
	}
	if e.refereed != nil {
		return e.refereed.step(ctx)
	}
	if err := e.Step(e.orders[0], e.orders[1]); err != nil {
		return err
	}
	e.log.add(e.orders) // Only raw orders are not normalized, and those have a referee.
	if outcome, over := e.Outcome(e.limit); over {
		e.record.Result, e.over = e.result(outcome, []replay.Fault{}), true
	}
	return nil
}

// abandon stops any opponent's process. The episode may be nil.
func (e *episode) abandon() {
	if e != nil && e.refereed != nil {
		e.refereed.abandon()
	}
}

// replay returns the game so far. A replay must have an end, so the agents forfeit a game
// that has none yet.
func (e *episode) replay() *replay.Replay {
	r := e.record
	for orders := range e.log.turns() {
		var turn replay.Turn
		if e.refereed != nil {
			turn = e.refereed.turn(len(r.Turns))
		}
		turn.Orders = [2][]engine.Order{slices.Clone(orders[0]), slices.Clone(orders[1])}
		r.Turns = append(r.Turns, turn)
	}
	if e.over {
		return &r
	}
	var faults []replay.Fault
	for _, agent := range e.agents {
		faults = append(faults, replay.Fault{Player: agent, Kind: replay.Crash, Turn: e.Turn + 1, Detail: "the episode was saved before its end"})
	}
	r.Turns = append(r.Turns, replay.Turn{})
	r.Result = e.result(replay.ForfeitOutcome(faults), faults)
	return &r
}

// result returns that of a game that ends now, where no referee gives one.
func (e *episode) result(outcome engine.Outcome, faults []replay.Fault) replay.Result {
	hasher := replay.NewHasher(e.record.Start)
	for orders := range e.log.turns() {
		hasher.AddTurn(orders)
	}
	result := e.record.Result
	result.Winner, result.Reason, result.Faults = outcome.Winner, outcome.Reason, faults
	result.Turns, result.Hash = e.Turn, hasher.Sum()
	result.Ships = [2]int{e.Ships(engine.Player1), e.Ships(engine.Player2)}
	return result
}
