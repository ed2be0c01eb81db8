package matchmaker_test

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/tournament/internal/elo"
	"github.com/planetwars/planetwars/tournament/league/internal/matchmaker"
	"github.com/planetwars/planetwars/tournament/league/internal/simulation"
)

func recall(m *matchmaker.Matchmaker, pairs []elo.Pair) {
	for _, p := range pairs {
		m.Recall(p.A, p.B, matchmaker.Result{HalfPoints: int(2 * p.Points)})
	}
}

func fieldOf(players int) *matchmaker.Matchmaker {
	return simulation.NewWorld(1, make([]float64, players)...).Matchmaker()
}

func pairsOf(id int, pairs []elo.Pair) (count int) {
	for _, p := range pairs {
		if p.A == id || p.B == id {
			count++
		}
	}
	return count
}

// sequence plays 2,000 pairs with up to jobs at once, which end in any order. Its
// results use integers only. On the way, pairs are dropped and a version is replaced.
func sequence(t *testing.T, jobs int) (pairs []matchmaker.Pair, mostAtOnce int) {
	t.Helper()
	m, order := fieldOf(12), rand.New(rand.NewPCG(uint64(jobs), 0))
	var running []matchmaker.Pair
	for len(pairs) < 2000 {
		if len(running) < jobs {
			if pair, status := m.Next(false); status == matchmaker.Ready {
				pairs = append(pairs, pair)
				running = append(running, pair)
				mostAtOnce = max(mostAtOnce, len(running))
				if len(pairs) == 700 {
					m.Leave(3)
					m.Join(matchmaker.Player{ID: 12, Anchor: true, Predecessor: 3})
				}
				continue
			} else if status != matchmaker.Waiting || len(running) == 0 {
				t.Fatalf("status %d after %d pairs, with %d running", status, len(pairs), len(running))
			}
		}
		i := order.IntN(len(running))
		pair := running[i]
		running = slices.Delete(running, i, i+1)
		if luck := int(rand.NewPCG(uint64(pair.Serial), 0).Uint64() % 25); pair.Serial%50 == 49 {
			m.Drop(pair.Serial)
		} else {
			m.Hear(pair.Serial, matchmaker.Result{HalfPoints: min(max(luck+pair.A-pair.B, 0)/5, 4)})
		}
	}
	return pairs, mostAtOnce
}

func TestGoldenSequenceAtAnyParallelism(t *testing.T) {
	for _, jobs := range []int{1, 7, 100} {
		pairs, mostAtOnce := sequence(t, jobs)
		digest := fnv.New64a()
		fmt.Fprint(digest, pairs)
		if got, want := fmt.Sprintf("%v %x", pairs[:3], digest.Sum64()), "[{0 1 0} {2 3 1} {4 2 2}] eaf9055903a7aa1a"; got != want {
			t.Errorf("%d jobs: got %s, want %s", jobs, got, want)
		}
		if mostAtOnce != jobs {
			t.Errorf("%d jobs: at most %d ran at once", jobs, mostAtOnce)
		}
	}
}

func TestWaitsForTheOldestResult(t *testing.T) {
	m := fieldOf(2)
	for range 4 {
		m.Next(false)
	}
	for _, serial := range []int{3, 2, 1, 99, -1, 0} {
		if _, status := m.Next(false); status != matchmaker.Waiting {
			t.Fatalf("before result %d, the status is %d", serial, status)
		}
		m.Hear(serial, matchmaker.Result{HalfPoints: 2})
	}
	if pair, status := m.Next(false); status != matchmaker.Ready || pair.Serial != 4 {
		t.Errorf("got %+v, %d", pair, status)
	}
}

func TestAskingBeforeAJoinChangesNothing(t *testing.T) {
	for seed := range uint64(10) {
		w := simulation.NewWorld(seed, 0, 300, 600, 900)
		untilSettled := len(w.Run(w.Matchmaker(), math.MaxInt))
		afterJoin := func(limit int) []elo.Pair {
			w := simulation.NewWorld(seed, w.Elos...)
			m := w.Matchmaker()
			w.Run(m, limit)
			w.Add(1, 450, 0)
			m.Join(matchmaker.Player{ID: 4, Predecessor: 1})
			return w.Run(m, 50)
		}
		if asked, unasked := afterJoin(untilSettled+1), afterJoin(untilSettled); len(asked) == 0 || !slices.Equal(asked, unasked) {
			t.Fatalf("seed %d: got %v, and without asking %v", seed, asked, unasked)
		}
	}
}

func TestEveryFieldSettles(t *testing.T) {
	draw := func(m *matchmaker.Matchmaker, p matchmaker.Pair) { m.Hear(p.Serial, matchmaker.Result{HalfPoints: 2}) }
	repeat := func(m *matchmaker.Matchmaker, p matchmaker.Pair) {
		m.Hear(p.Serial, matchmaker.Result{HalfPoints: 2, Repeat: true})
	}
	drop := func(m *matchmaker.Matchmaker, p matchmaker.Pair) { m.Drop(p.Serial) }
	higherWins := func(m *matchmaker.Matchmaker, p matchmaker.Pair) {
		if p.A > p.B {
			m.Hear(p.Serial, matchmaker.Result{HalfPoints: 4})
		} else {
			m.Hear(p.Serial, matchmaker.Result{HalfPoints: 0})
		}
	}
	for _, test := range []struct {
		name                 string
		players, least, most int
		end                  func(*matchmaker.Matchmaker, matchmaker.Pair)
	}{
		{"nobody", 0, 0, 0, draw},
		{"one player", 1, 0, 0, draw},
		{"two who draw", 2, 500, 500, draw},
		{"four who draw", 4, 1000, 1100, draw},
		{"a sure winner", 2, 16, 30, higherWins},
		{"a ladder", 8, 64, 400, higherWins},
		{"repeats", 4, 6, 24, repeat},
		{"drops", 4, 18, 36, drop},
	} {
		m, pairs := fieldOf(test.players), 0
		pair, status := m.Next(false)
		for ; status == matchmaker.Ready && pairs <= test.most; pair, status = m.Next(false) {
			test.end(m, pair)
			pairs++
		}
		if status != matchmaker.Settled || pairs < test.least || pairs > test.most {
			t.Errorf("%s: status %d after %d pairs", test.name, status, pairs)
		}

		met := map[[2]int]bool{}
		for range 200 {
			if pair, status := m.Next(true); status == matchmaker.Ready {
				met[[2]int{min(pair.A, pair.B), max(pair.A, pair.B)}] = true
				test.end(m, pair)
			}
		}
		if want := min(test.players*(test.players-1)/2, 6); len(met) < want || want == 0 && len(met) > 0 {
			t.Errorf("%s: insisting gave the match-ups %v", test.name, met)
		}
	}
}

func TestASpentMatchUpIsAvoided(t *testing.T) {
	w := simulation.NewWorld(1, 0, 0, 0)
	m := w.Matchmaker()
	m.Recall(2, 1, matchmaker.Result{HalfPoints: 2, Repeat: true})
	if pairs := w.Run(m, 200); len(pairs) != 200 || pairsOf(0, pairs) != 200 {
		t.Errorf("bot 0 played %d of %d pairs", pairsOf(0, pairs), len(pairs))
	}
}

func TestARestartIsSettledInAnyOrderUntilAJoin(t *testing.T) {
	w := simulation.NewWorld(1, 0, 200, 400, 600, 800)
	history := slices.Clone(w.Run(w.Matchmaker(0), math.MaxInt))
	if len(history) > 1000 {
		t.Errorf("it settled after %d pairs", len(history))
	}
	var runs [2][]elo.Pair
	for i := range runs {
		w := simulation.NewWorld(2, w.Elos...)
		m := w.Matchmaker(0)
		slices.Reverse(history)
		recall(m, history)
		if more := w.Run(m, math.MaxInt); len(more) > 10 {
			t.Errorf("the restart played %d pairs", len(more))
		}
		w.Add(1, 500, 0)
		m.Join(matchmaker.Player{ID: 5, Predecessor: matchmaker.None})
		runs[i] = w.Run(m, 100)
	}
	if len(runs[0]) != 100 || !slices.Equal(runs[0], runs[1]) {
		t.Errorf("got %v, and in the other order %v", runs[0], runs[1])
	}
}

func TestANewVersionIsPlacedFirst(t *testing.T) {
	w := simulation.NewWorld(1)
	for i := range 30 {
		w.Add(1, 60*float64(i), 0)
	}
	m := w.Matchmaker()
	w.Run(m, 2000)
	w.Add(1, 1400, 0) // Its predecessor has 120.
	m.Leave(2)
	m.Join(matchmaker.Player{ID: 30, Predecessor: 2})
	pairs := w.Run(m, 60)
	if pairsOf(30, pairs) < 50 || pairsOf(2, pairs) > 0 {
		t.Errorf("of 60 pairs, the new version played %d and the old %d", pairsOf(30, pairs), pairsOf(2, pairs))
	}
	opposition := func(pairs []elo.Pair) (mean float64) {
		for _, p := range pairs {
			mean += w.Elos[p.B] / float64(len(pairs))
		}
		return mean
	}
	if first, last := opposition(pairs[:4]), opposition(pairs[30:]); first > 500 || math.Abs(last-1400) > 200 {
		t.Errorf("its first opponents have %.0f Elo and its last %.0f", first, last)
	}
}

func TestSharesOfTheGames(t *testing.T) {
	w := simulation.NewWorld(1, 0, -3000, 3000)
	w.Add(17, 0, 150)
	pairs := w.Run(w.Matchmaker(0), 1500) // That is 150 each, on average.
	for id, want := range [][2]int{{280, 450}, {matchmaker.MinPairs, 60}, {matchmaker.MinPairs, 60}} {
		if got := pairsOf(id, pairs); got < want[0] || got > want[1] {
			t.Errorf("bot %d played %d pairs, want %d to %d", id, got, want[0], want[1])
		}
	}
}

func TestTheFieldIsNeverThin(t *testing.T) {
	for _, k := range simulation.Kinds {
		w := k.World(1)
		m := w.Matchmaker()
		for _, more := range []int{300, 1200} {
			w.Run(m, more)
			if a, b, worth := elo.WeakestLink(len(w.Elos), w.Pairs, w.Everyone()); worth < 4 {
				t.Errorf("%s: after %d pairs, %d and %d are linked by %v", k.Name, len(w.Pairs), a, b, worth)
			}
		}
	}
}

func TestSettledStrangersAreLinked(t *testing.T) {
	w := simulation.NewWorld(1, 0, 0, 300, 300)
	for range matchmaker.MaxPairs {
		w.Play(0, 1)
		w.Play(2, 3)
	}
	m := w.Matchmaker()
	recall(m, w.Pairs)
	more := w.Run(m, math.MaxInt)
	if _, _, worth := elo.WeakestLink(4, w.Pairs, w.Everyone()); len(more) != matchmaker.MinLink || worth < 4 {
		t.Errorf("%d more pairs made a link worth %v", len(more), worth)
	}
}
