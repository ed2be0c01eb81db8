package referee

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A seat is a bot at play, in this process or in another.
type seat interface {
	// ask poses the turn that follows state. The limit includes the margin.
	ask(state *engine.State, limit time.Duration)
	// answer returns what the bot did, once the match has run any subprocesses.
	// It is valid until the next turn.
	answer() answer
	stop()
}

// A callerSeat holds a player that has [Player.Orders].
type callerSeat struct {
	orders func() []engine.Order
	last   []engine.Order
}

func (s *callerSeat) ask(*engine.State, time.Duration) { s.last = append(s.last[:0], s.orders()...) }

func (s *callerSeat) answer() answer { return answer{orders: s.last} }

func (*callerSeat) stop() {}

// An answer is what a bot did in one turn.
type answer struct {
	orders        []engine.Order // The referee may change them.
	billed        time.Duration
	stderr, stray []byte
	notes         []byte
	droppedNotes  int
	ignoredLines  int
	maybeLate     bool

	// fault, if not nil, is why there are no orders to check. It lacks its player,
	// turn and last words, and a timeout's detail says only how far the bot got.
	fault *replay.Fault
}

// newSeat starts a player's bot. Those that are subprocesses join the exchange.
func newSeat(ctx context.Context, g *Game, index int, lease Lease, subprocesses *exchange) (seat, error) {
	p, player := g.Players[index], engine.Player(index+1)
	setup := Setup(g.Rules, g.Seed, player)
	if p.Orders != nil {
		return &callerSeat{orders: p.Orders}, nil
	}
	if p.New != nil {
		return newLocalSeat(ctx, p, player, setup)
	}
	lease.Command = p.Params.Apply(lease.Command)
	if g.explained > 0 {
		lease.Command.Env = append(slices.Clip(lease.Command.Env), fmt.Sprint(note.Variable, "=", g.explained))
	}
	s, err := newProcessSeat(lease, player, setup, g.Rules)
	if err != nil {
		return nil, err
	}
	s.explained = g.explained
	s.call.Bot.Stderr = g.Stderr[index]
	subprocesses.add(s)
	return s, nil
}

// Setup returns what a player is told of its game. Each seat of each game has a seed of its
// own, as long as game seeds fit in 63 bits.
func Setup(rules replay.Rules, seed uint64, player engine.Player) engine.Setup {
	seat := int(player) - 1
	return engine.Setup{Seed: 2*seed + uint64(seat), Turns: rules.Turns, TurnTime: rules.TimeFor(seat, 2)}
}
