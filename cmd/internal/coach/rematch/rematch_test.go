package rematch

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A quirk is what a bot does on turn 3. On every other, it sends one ship from its home.
type quirk struct {
	ships int
	err   error
}

var (
	steady  = quirk{ships: 1}
	bolder  = quirk{ships: 2}
	idle    = quirk{}
	illegal = quirk{ships: 1000}
	crashes = quirk{err: errors.New("no such library")}
)

func (q quirk) Play(_ context.Context, s *engine.State) ([]engine.Order, error) {
	if s.Turn != 2 {
		q = steady
	}
	home := slices.IndexFunc(s.Planets, func(p engine.Planet) bool { return p.Owner == engine.Me })
	return []engine.Order{{Source: home, Destination: 2, Ships: q.ships}}, q.err
}

func (q quirk) player() referee.Player {
	return referee.Player{New: func(engine.Setup) engine.Bot { return q }}
}

func TestEachBotIsJudgedAlone(t *testing.T) {
	start := must(protocol.Parse([]byte("P 0 0 1 50 1\nP 9 0 2 50 1\nP 4 4 0 99 1\n")))
	for name, test := range map[string]struct {
		then, rival, now quirk
		timedOut         bool // its recorded forfeit was a timeout
		want             Outcome
		detail           string
	}{
		"the same":            {then: steady, rival: steady, now: steady, want: Repeated},
		"another order":       {then: steady, rival: steady, now: bolder, want: Departed, detail: `2 2", where the record has the order`},
		"no order":            {then: steady, rival: steady, now: idle, want: Departed, detail: "it gave no order"},
		"a new illegal order": {then: steady, rival: steady, now: illegal, want: Departed, detail: "illegal order"},
		"a new crash":         {then: steady, rival: steady, now: crashes, want: Stopped, detail: "no such library"},
		"the same forfeit":    {then: illegal, rival: steady, now: illegal, want: Repeated},
		"the same crash":      {then: crashes, rival: crashes, now: crashes, want: Repeated},
		"no forfeit now":      {then: illegal, rival: steady, now: steady, want: Departed, detail: "it played on"},
		"its rival's forfeit": {then: steady, rival: illegal, now: bolder, want: Repeated},
		"a recorded timeout":  {then: crashes, timedOut: true, rival: steady, now: steady, want: RepeatedToLimit},
	} {
		for seat := range 2 {
			game := referee.Game{Map: engine.Map{Start: start}, Rules: replay.Rules{Turns: 5}}
			game.Players[seat], game.Players[1-seat] = test.then.player(), test.rival.player()
			record := must(referee.Record(t.Context(), game))
			if test.timedOut {
				record.Result.Faults[0].Kind = replay.Timeout
			}
			got := must(playAgain(t.Context(), test.now.player(), seat, record))
			if got.Outcome != test.want || !strings.Contains(got.Detail, test.detail) || test.detail != "" && got.Turn != 3 {
				t.Errorf("%s, in seat %d: %+v", name, seat, got)
			}
		}
	}
}

func TestATimeoutIsNoDeparture(t *testing.T) {
	c := newComparison(&replay.Replay{Result: replay.Result{Turns: 5}}, 0)
	c.compareFault(replay.Fault{Player: engine.Player1, Kind: replay.Timeout})
	if verdict := (Finding{Games: []Game{{Outcome: Repeated}, c.game}}).Verdict(); verdict != Unknown {
		t.Errorf("the verdict is %v, of %+v", verdict, c.game)
	}
}

func TestASampleDependsOnlyOnItsSeed(t *testing.T) {
	a := must(tournament.NewFolder("../../../../tournament/tune/testdata/v3"))
	var games []*rundir.Game
	for g := range a.Rows() {
		games = append(games, g)
	}
	draw := func(seed uint64) (ids []string) {
		s := NewSample(a, 3, seed)
		for _, g := range games {
			if err := s.Offer(g); err != nil {
				t.Fatal(err)
			}
		}
		for _, drawn := range slices.Concat(s.trials...) {
			ids = append(ids, drawn.game.ID)
		}
		return ids
	}
	first := draw(1)
	slices.Reverse(games)
	if again, other := draw(1), draw(2); len(first) != 6 || !slices.Equal(first, again) || slices.Equal(first, other) {
		t.Errorf("seed 1 draws %v and then %v; seed 2 draws %v", first, again, other)
	}
}
