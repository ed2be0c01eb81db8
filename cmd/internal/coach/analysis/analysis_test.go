package analysis

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

var sameAnalysis = cmp.Options{cmpopts.IgnoreUnexported(Crux{}), cmpopts.EquateEmpty()}

// standOff is even for as long as both sides stay at home.
const standOff = `
	P  0 0 1 100 5
	P  6 0 2 100 5
	P  3 9 0 300 1`

// waste throws player 1's ships at the neutral of standOff.
var waste = engine.Order{Source: 0, Destination: 2, Ships: 90}

func TestAWastedFleetIsTheCostliestMistake(t *testing.T) {
	r := record(t, parseMap(t, standOff), 60, scripted(script{5: {waste}}), bundled(t, "champion --effort 1"))
	a := analyse(t, r, engine.Neutral)

	m := a.Mistakes[0]
	if m.Player != engine.Player1 || m.Turn != 5 || m.Kind != TooFew || !slices.Equal(m.Played, say.Orders{waste}) || len(ordersTo(2, m.Better)) > 0 {
		t.Errorf("the costliest is %+v", m)
	}
	before, after := a.WinChance[4][0], a.WinChance[5][0]
	if before != even || after > 25*point || m.Cost < 25*point {
		t.Errorf("the chance went from %d to %d, at a cost of %d", before, after, m.Cost)
	}
	if last := a.WinChance[r.Result.Turns]; last != [2]Chance{0, certain} {
		t.Errorf("the game ends at %v", last)
	}
}

func TestTheRivalsOrderOnTheSameTurnPlaysNoPart(t *testing.T) {
	onTurn5 := func(rival ...engine.Order) Mistake {
		r := record(t, parseMap(t, standOff), 30, scripted(script{5: {waste}}), scripted(script{5: rival}))
		mistakes := analyse(t, r, engine.Player1).Mistakes
		i := slices.IndexFunc(mistakes, func(m Mistake) bool { return m.Turn == 5 })
		if i < 0 {
			t.Fatalf("against %v the mistakes are %+v", rival, mistakes)
		}
		return mistakes[i]
	}
	punished := onTurn5(engine.Order{Source: 1, Destination: 0, Ships: 120})
	excused := onTurn5(engine.Order{Source: 1, Destination: 2, Ships: 120})
	if diff := cmp.Diff(punished, excused, sameAnalysis); diff != "" {
		t.Error(diff)
	}
}

func TestAStandingOmissionIsListedOnce(t *testing.T) {
	const bargain = `
		P  0 0 1 100 5
		P 20 0 2 100 5
		P  2 0 0   1 9
		P 18 0 2   1 4`
	r := record(t, parseMap(t, bargain), 25, scripted(nil), scripted(nil))
	mistakes := analyse(t, r, engine.Player1).Mistakes
	if len(mistakes) != 1 || mistakes[0].Kind != MissedCapture || mistakes[0].Planet != 2 {
		t.Errorf("got %+v", mistakes)
	}
}

func TestTheChanceFollowsTheTurnLimit(t *testing.T) {
	const richButBarren = `
		P  0 0 1 200 0
		P 40 0 2 100 9`
	chanceIn := func(turns int) Chance {
		return analyse(t, record(t, parseMap(t, richButBarren), turns, scripted(nil), scripted(nil)), engine.Player1).WinChance[0][0]
	}
	if short, long := chanceIn(2), chanceIn(60); short < 90*point || long > 10*point {
		t.Errorf("player 1 has %d in a short game and %d in a long one", short, long)
	}
}

func TestAHarmlessFleetAtTheEndIsNoMistake(t *testing.T) {
	const outOfReach = `
		P  0 0 1 100 5
		P 20 0 2 100 5`
	r := record(t, parseMap(t, outOfReach), 12, scripted(script{1: send(100, 0, 1)}), scripted(nil))
	if a := analyse(t, r, engine.Player1); len(a.Mistakes) > 0 || a.WinChance[1][0] != even {
		t.Errorf("ships in flight count at the end, but it gives a chance of %d and %+v", a.WinChance[1][0], a.Mistakes)
	}
}

func TestAForfeitCostsTheChanceThatWasLeft(t *testing.T) {
	illegal := engine.Order{Source: 0, Destination: 1, Ships: 1}
	a := analyse(t, record(t, parseMap(t, standOff), 60, scripted(nil), scripted(script{3: {illegal}})), engine.Neutral)
	want := &Analysis{
		WinChance: [][2]Chance{{even, even}, {even, even}, {even, even}},
		Mistakes:  []Mistake{{Player: engine.Player2, Turn: 3, Cost: even, Kind: Forfeit, Why: "Forfeited the game: illegal order."}},
		Players:   []engine.Player{engine.Player1, engine.Player2},
	}
	if diff := cmp.Diff(want, a, sameAnalysis); diff != "" {
		t.Error(diff)
	}
}

// randomGame starts with fleets in flight, and has bots that play at random.
func randomGame(t *testing.T, seed uint64) *replay.Replay {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 0))
	atRandom := referee.Player{New: func(setup engine.Setup) engine.Bot {
		rng := rand.New(rand.NewPCG(seed, setup.Seed))
		return engine.BotFunc(func(s *engine.State) []engine.Order { return enginetest.RandomOrders(rng, s, engine.Me) })
	}}
	return record(t, engine.Map{Start: enginetest.RandomState(rng)}, 1+rng.IntN(40), atRandom, atRandom)
}

func withSeatsSwapped(r *replay.Replay) *replay.Replay {
	swapped := *r
	swapped.Start = viewOf(r.Start, engine.Player2)
	swapped.Result.Winner = r.Result.Winner.Opponent()
	swapped.Turns = slices.Clone(r.Turns)
	for i := range swapped.Turns {
		slices.Reverse(swapped.Turns[i].Orders[:])
	}
	return &swapped
}

func TestSeatsAreAlikeAndAdviceIsLegal(t *testing.T) {
	found := 0
	for seed := range uint64(12) {
		r := randomGame(t, seed)
		both, other := analyse(t, r, engine.Neutral), analyse(t, withSeatsSwapped(r), engine.Player1)
		for i, pair := range other.WinChance {
			if want := both.WinChance[i]; pair != [2]Chance{want[1], want[0]} || pair[0]+pair[1] != certain {
				t.Fatalf("seed %d, turn %d: the chances are %v, and swapped %v", seed, i+1, want, pair)
			}
		}
		for i, m := range other.Mistakes {
			other.Mistakes[i].Player = engine.Player2
			s, _ := r.StateAfter(m.Turn - 1)
			if err := s.CheckOrders(engine.Player2, m.Better); err != nil || !slices.Equal(m.Played, r.Turns[m.Turn-1].Orders[1]) {
				t.Errorf("seed %d: %+v: %v", seed, m, err)
			}
			found++
		}
		want := slices.DeleteFunc(both.Mistakes, func(m Mistake) bool { return m.Player != engine.Player2 })
		if diff := cmp.Diff(want, other.Mistakes, sameAnalysis); diff != "" {
			t.Errorf("seed %d (-in seat 2 +in seat 1):\n%s", seed, diff)
		}
	}
	if found == 0 {
		t.Error("random play made no mistake")
	}
}

func TestALongGameKeepsToItsBudget(t *testing.T) {
	const turns = 5000
	r := record(t, parseMap(t, standOff), turns, scripted(script{2: {waste}}), scripted(nil))
	small := budget{survey: 1_000_000, suspects: 500_000}
	analyst := newAnalyst(r, Options{}, small)
	a, err := analyst.run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if work := analyst.judge.work(); work > 2*(small.survey+2*small.suspects) || a.SkippedTurns == 0 || len(a.WinChance) != turns+1 {
		t.Errorf("%d work, %d turns skipped and %d chances", work, a.SkippedTurns, len(a.WinChance))
	}
	if i := slices.IndexFunc(a.WinChance[2:turns], func(pair [2]Chance) bool { return pair[0] <= 0 || pair[0] > even }); i >= 0 {
		t.Errorf("on turn %d the side that is behind has %v", i+3, a.WinChance[i+2])
	}
}

func TestItStopsAtAnyStageWhenCancelled(t *testing.T) {
	r := record(t, parseMap(t, standOff), 20, scripted(script{5: {waste}}), scripted(nil))
	for _, stage := range []string{"positions", "player 1's moves"} {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err := Game(ctx, r, Options{OnProgress: func(what string, _, _ int) {
			if ctx.Err() != nil {
				t.Errorf("it went on from %s to %s", stage, what)
			}
			if what == stage {
				cancel()
			}
		}})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("during %s: got %v", stage, err)
		}
	}
}
