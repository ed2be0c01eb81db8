package planner

import (
	"fmt"
	"hash"
	"hash/fnv"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/maps"
)

// A record is a hash of plans, and of the work that they took.
type record struct {
	hash.Hash64
	pl  *Planner
	rng *rand.Rand
}

func newRecord(seed uint64) record {
	return record{fnv.New64a(), New(engine.DefaultTurns), rand.New(rand.NewPCG(seed, 13))}
}

func (r record) addQuick(s *engine.State, w *Weights) {
	before := r.pl.Work()
	plan := r.pl.Quick(s, w)
	fmt.Fprint(r, plan, r.pl.Work()-before)
}

func (r record) addAll(s *engine.State, w *Weights) {
	r.addQuick(s, w)
	before := r.pl.Work()
	plans := append(r.pl.Alternatives(s, w, 2), r.pl.Appraise(s, w, enginetest.RandomOrders(r.rng, s, engine.Me)))
	fmt.Fprint(r, plans, r.pl.Work()-before)
}

// addGame plays on a generated map against the default weights.
func (r record) addGame(t *testing.T, w Weights) {
	usual := DefaultWeights()
	for i, s := range playGame(t, maps.Generate(r.rng.Uint64()).Start, &w, &usual, 100) {
		if r.addQuick(s, &w); i%25 == 0 {
			r.addAll(s, &w)
		}
	}
}

// levelWeights returns the weights of the champion's level with that enemy share.
func levelWeights(enemyShare int) Weights {
	w := DefaultWeights()
	if w.EnemyShare = enemyShare; enemyShare == 0 {
		w.AdvanceBonus, w.TailAhead, w.TailBehind = 0, 20, 20
	}
	return w
}

// randomWeights leaves about half at their defaults, so that the play is sensible.
func randomWeights(rng *rand.Rand) (w Weights) {
	for _, p := range w.Params() {
		*p.Value = [...]int{p.Min, p.Max, p.Min + rng.IntN(1+p.Max-p.Min), p.Default, p.Default, p.Default}[rng.IntN(6)]
	}
	return w
}

// A scale bounds the numbers of a random state.
type scale struct{ planets, width, growth, ships int }

func (sc scale) randomState(t *testing.T, rng *rand.Rand) *engine.State {
	s := &engine.State{Turn: rng.IntN(220)}
	sites := make([]engine.Site, 2+rng.IntN(sc.planets-1))
	coordinate := func() float64 { return float64(rng.IntN(1000*sc.width)) / 1000 }
	for i := range sites {
		sites[i] = engine.Site{X: coordinate(), Y: coordinate(), Growth: rng.IntN(1 + sc.growth)}
		s.Planets = append(s.Planets, engine.Planet{Owner: engine.Player(rng.IntN(3)), Ships: rng.IntN(1 + sc.ships)})
	}
	var err error
	if s.Board, err = engine.NewBoard(sites); err != nil {
		t.Fatal(err)
	}
	for range rng.IntN(3 * len(sites)) {
		f := engine.Fleet{Owner: engine.Player(1 + rng.IntN(2)), Ships: 1 + rng.IntN(sc.ships)}
		f.Source, f.Destination = rng.IntN(len(sites)), rng.IntN(len(sites))
		if f.Trip = s.Board.Distance(f.Source, f.Destination); f.Trip > 0 {
			f.Remaining = 1 + rng.IntN(f.Trip)
			s.Fleets = append(s.Fleets, f)
		}
	}
	return s
}

// addRandom plans in states of one scale, each with its own weights.
func (r record) addRandom(t *testing.T, states int, sc scale) {
	for range states {
		w := randomWeights(r.rng)
		r.addAll(sc.randomState(t, r.rng), &w)
	}
}

var goldens = []struct {
	name string
	play func(*testing.T, record)
	wide bool // Its values need 64 bits.
	want uint64
}{
	{"default weights", func(t *testing.T, r record) { r.addGame(t, DefaultWeights()) }, false, 0x37c7aadd8ac2c40b},
	{"level 1", func(t *testing.T, r record) { r.addGame(t, levelWeights(0)) }, false, 0x1b02e851a708cc2d},
	{"level 2", func(t *testing.T, r record) { r.addGame(t, levelWeights(240)) }, false, 0x2fbc5721a19df3a9},
	{"level 3", func(t *testing.T, r record) { r.addGame(t, levelWeights(640)) }, false, 0xe61ada433aba5af1},
	{"level 4", func(t *testing.T, r record) { r.addGame(t, levelWeights(880)) }, false, 0x3559d868f2f21e04},
	{"random weights", func(t *testing.T, r record) { r.addGame(t, randomWeights(r.rng)) }, true, 0xc69cecc853ae4e15},
	{"ties", func(t *testing.T, r record) { r.addRandom(t, 200, scale{10, 9, 2, 6}) }, true, 0x468d4f7c904d104a},
	{"many planets", func(t *testing.T, r record) { r.addRandom(t, 3, scale{90, 40, 5, 100}) }, true, 0x3e96a3b29c800167},
	{"long trips", func(t *testing.T, r record) { r.addRandom(t, 15, scale{12, 600, 5, 500}) }, true, 0x56e652e72ee6364e},
	{"fast growth", func(t *testing.T, r record) { r.addRandom(t, 15, scale{20, 150, engine.MaxGrowth, 500_000}) }, true, 0x6e8d60ff1202ddbf},
	{"millions of ships", func(t *testing.T, r record) { r.addRandom(t, 60, scale{12, 25, engine.MaxGrowth, 50_000_000}) }, true, 0xe1e09e854b000866},
	{"billions of ships", func(t *testing.T, r record) { r.addRandom(t, 40, scale{12, 25, engine.MaxGrowth, 2_000_000_000}) }, true, 0xd931608da23a32f0},
}

// The levels are anchors in users' leagues, and effort is counted in work, so a
// change that is only meant to be faster must leave these hashes alone.
func TestPlansAndWorkAreAsRecorded(t *testing.T) {
	for _, golden := range goldens {
		if golden.wide && strconv.IntSize < 64 {
			continue
		}
		r := newRecord(1)
		if golden.play(t, r); r.Sum64() != golden.want {
			t.Errorf("%s: the hash is %#016x, want %#016x", golden.name, r.Sum64(), golden.want)
		}
	}
}
