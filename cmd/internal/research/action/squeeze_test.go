package action

import (
	"context"
	"flag"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

var (
	squeezedBot = flag.String("bot", "champion", "the bundled bot that BenchmarkSqueezed plays")
	perPlanet   = flag.Int("slots", 8, "its slots for each planet, or 0 for shares")
)

// A tally counts what squeezed bots have done.
type tally struct{ turns, changed, wins, draws, losses atomic.Int64 }

// squeezed is a bot whose orders must pass through an action.
type squeezed struct {
	engine.Bot
	form  Form
	tally *tally
}

func (b squeezed) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) {
	turn := new(Turn).Begin(s.Clone())
	orders, err := b.Bot.Play(ctx, s)
	orders = engine.Normalize(orders)
	played := b.form.AppendOrders(nil, b.form.Nearest(orders, turn), turn, engine.Me)
	if b.tally.turns.Add(1); !slices.Equal(played, orders) {
		b.tally.changed.Add(1)
	}
	return played, err
}

// BenchmarkSqueezed plays a squeezed bot against the bot itself, in both seats of b.N maps.
func BenchmarkSqueezed(b *testing.B) {
	words := strings.Fields(*squeezedBot)
	spec, err := bots.Parse(words[0], words[1:]...)
	if err != nil {
		b.Fatal(err)
	}
	var form Form = Slots{30, *perPlanet}
	if *perPlanet == 0 {
		form = Shares{30}
	}
	var t tally
	var games errgroup.Group
	games.SetLimit(runtime.GOMAXPROCS(0))
	for seed := uint64(7_000_000); b.Loop(); seed++ {
		for seat := range 2 {
			g := referee.Game{Map: maps.Generate(seed), Rules: replay.Rules{Turns: engine.DefaultTurns}}
			g.Players[seat].New = func(s engine.Setup) engine.Bot { return squeezed{spec.New(s), form, &t} }
			g.Players[1-seat].New = spec.New
			games.Go(func() error {
				result, err := referee.Play(b.Context(), g)
				counts := [...]*atomic.Int64{&t.draws, &t.losses, &t.losses}
				counts[1+seat] = &t.wins
				counts[result.Winner].Add(1)
				return err
			})
		}
	}
	if err := games.Wait(); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(100*(float64(t.wins.Load())+float64(t.draws.Load())/2)/float64(2*b.N), "%score")
	b.Logf("%d-%d-%d, with %d of %d turns changed", t.wins.Load(), t.draws.Load(), t.losses.Load(), t.changed.Load(), t.turns.Load())
}
