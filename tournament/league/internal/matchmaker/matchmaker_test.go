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
		m.Recall(p.A, p.B, matchmaker.ResultOf(int(2*p.Points), p.Games))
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
func sequence(t *testing.T, jobs int) (pairs []matchmaker.Meeting, mostAtOnce int) {
	t.Helper()
	m, order := fieldOf(12), rand.New(rand.NewPCG(uint64(jobs), 0))
	var running []matchmaker.Meeting
	for len(pairs) < 2000 {
		if len(running) < jobs {
			if pair, status := m.Next(); status == matchmaker.Ready {
				pairs = append(pairs, pair)
				running = append(running, pair)
				mostAtOnce = max(mostAtOnce, len(running))
				if len(pairs) == 700 {
					m.Leave(3)
					m.Join(matchmaker.Player{ID: 12, Anchor: true})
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
			m.Hear(pair.Serial, matchmaker.Result{Quarters: min(max(luck+pair.A-pair.B, 0)/5, 4)})
		}
	}
	return pairs, mostAtOnce
}

func TestGoldenSequenceAtAnyParallelism(t *testing.T) {
	for _, jobs := range []int{1, 7, 100} {
		pairs, mostAtOnce := sequence(t, jobs)
		digest := fnv.New64a()
		fmt.Fprint(digest, pairs)
		if got, want := fmt.Sprintf("%v %x", pairs[:3], digest.Sum64()), "[{0 1 0} {2 3 1} {4 2 2}] 4c92e56334e3709c"; got != want {
			t.Errorf("%d jobs: got %s, want %s", jobs, got, want)
		}
		if mostAtOnce != jobs {
			t.Errorf("%d jobs: at most %d ran at once", jobs, mostAtOnce)
		}
	}
}

func TestWaitsForTheOldestResult(t *testing.T) {
	m := fieldOf(2)
	for range 8 {
		m.Next()
	}
	for _, serial := range []int{7, 6, 5, 4, 3, 2, 1, 99, -1, 0} {
		if _, status := m.Next(); status != matchmaker.Waiting {
			t.Fatalf("before result %d, the status is %d", serial, status)
		}
		m.Hear(serial, matchmaker.Result{Quarters: 2})
	}
	if pair, status := m.Next(); status != matchmaker.Ready || pair.Serial != 8 {
		t.Errorf("got %+v, %d", pair, status)
	}
}

func TestEveryFieldSettles(t *testing.T) {
	draw := func(m *matchmaker.Matchmaker, p matchmaker.Meeting) { m.Hear(p.Serial, matchmaker.Result{Quarters: 2}) }
	repeat := func(m *matchmaker.Matchmaker, p matchmaker.Meeting) {
		m.Hear(p.Serial, matchmaker.Result{Quarters: 2, Repeat: true})
	}
	drop := func(m *matchmaker.Matchmaker, p matchmaker.Meeting) { m.Drop(p.Serial) }
	higherWins := func(m *matchmaker.Matchmaker, p matchmaker.Meeting) {
		if p.A > p.B {
			m.Hear(p.Serial, matchmaker.Result{Quarters: 4})
		} else {
			m.Hear(p.Serial, matchmaker.Result{Quarters: 0})
		}
	}
	for _, test := range []struct {
		name                 string
		players, least, most int
		end                  func(*matchmaker.Matchmaker, matchmaker.Meeting)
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
		pair, status := m.NextUseful(1)
		for ; status == matchmaker.Ready && pairs <= test.most; pair, status = m.NextUseful(1) {
			test.end(m, pair)
			pairs++
		}
		if status != matchmaker.Settled || pairs < test.least || pairs > test.most {
			t.Errorf("%s: status %d after %d pairs", test.name, status, pairs)
		}

		met := map[[2]int]bool{}
		for range 200 {
			if pair, status := m.Next(); status == matchmaker.Ready {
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
	m.Recall(2, 1, matchmaker.Result{Quarters: 2, Repeat: true})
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
		m.Join(matchmaker.Player{ID: 5})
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
	w.Add(1, 1400, 0)
	m.Leave(2)
	m.Join(matchmaker.Player{ID: 30})
	pairs := w.Run(m, 60)
	if pairsOf(30, pairs) < 50 || pairsOf(2, pairs) > 0 {
		t.Errorf("of 60 pairs, the new version played %d and the old %d", pairsOf(30, pairs), pairsOf(2, pairs))
	}
	opposition := 0.0
	for _, p := range pairs[30:] {
		opposition += w.Elos[p.B] / 30
	}
	if math.Abs(opposition-1400) > 200 {
		t.Errorf("its last opponents have %.0f Elo", opposition)
	}
}

func TestSharesOfTheGames(t *testing.T) {
	w := simulation.NewWorld(1, 0, -3000, 3000)
	w.Add(17, 0, 150)
	pairs := w.Run(w.Matchmaker(0), 1500) // That is 150 each, on average.
	for id, want := range [][2]int{{280, 450}, {matchmaker.MinMeetings, 60}, {matchmaker.MinMeetings, 60}} {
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
	for range matchmaker.MaxMeetings {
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
