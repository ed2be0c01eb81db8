package matchmaker

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/planetwars/planetwars/tournament/rating"
)

// A world is a field of simulated bots, and the pairs that they have played.
type world struct {
	rng    *rand.Rand
	elos   []float64
	quirks map[[2]int]float64 // Elo that the first has over the second in that match-up alone
	pairs  []rating.Pair
}

func newWorld(seed uint64, elos ...float64) *world {
	return &world{rng: rand.New(rand.NewPCG(seed, 0)), elos: elos}
}

// add adds bots whose strengths are normally distributed.
func (w *world) add(bots int, mean, deviation float64) {
	for range bots {
		w.elos = append(w.elos, mean+deviation*w.rng.NormFloat64())
	}
}

func (w *world) everyone() []int {
	ids := make([]int, len(w.elos))
	for i := range ids {
		ids[i] = i
	}
	return ids
}

func (w *world) expected(a, b int) float64 {
	return 1 / (1 + math.Pow(10, (w.elos[b]-w.elos[a]-w.quirks[[2]int{a, b}])/400))
}

// play plays a pair as the tests of package rating do: a tenth of even games are
// drawn, and half of the time the second game echoes the first.
func (w *world) play(a, b int) Result {
	p := w.expected(a, b)
	game := func() int {
		draw := 0.2 * min(p, 1-p)
		switch x := w.rng.Float64(); {
		case x < draw:
			return 1
		case x < p+draw/2:
			return 2
		}
		return 0
	}
	first := game()
	second := first
	if w.rng.Float64() >= 0.5 {
		second = game()
	}
	w.pairs = append(w.pairs, rating.Pair{A: a, B: b, Games: 2, Points: float64(first+second) / 2})
	return Result{HalfPoints: first + second}
}

// joined returns a Matchmaker that all the bots have joined.
func (w *world) joined(anchors ...int) *Matchmaker {
	m := New(w.rng.Uint64())
	for id := range w.elos {
		m.Join(Player{ID: id, Anchor: slices.Contains(anchors, id), Predecessor: None})
	}
	return m
}

// run plays until the field is settled or the limit is reached, and returns the pairs that it played.
func (w *world) run(m *Matchmaker, limit int) []rating.Pair {
	before := len(w.pairs)
	for range limit {
		pair, status := m.Next(false)
		if status != Ready {
			break
		}
		m.Hear(pair.Serial, w.play(pair.A, pair.B))
	}
	return w.pairs[before:]
}

// roundRobin plays on until there are so many pairs. By the circle method, even
// a part of a round gives every bot the same number of pairs, to within one. The
// number of bots must be even.
func (w *world) roundRobin(pairs int) {
	turning := len(w.elos) - 1
	for len(w.pairs) < pairs {
		day, table := len(w.pairs)/(len(w.elos)/2), len(w.pairs)%(len(w.elos)/2)
		if table == 0 {
			w.play(day%turning, turning)
		} else {
			w.play((day+table)%turning, (day+turning-table)%turning)
		}
	}
}

// truth returns the ratings that an endless round robin would give, up to a shift.
func (w *world) truth() []float64 {
	if w.quirks == nil {
		return w.elos
	}
	const games = 1_000_000
	var endless []rating.Pair
	for a := range w.elos {
		for b := range a {
			endless = append(endless, rating.Pair{A: a, B: b, Games: games, Points: games * w.expected(a, b)})
		}
	}
	return elosOf(rating.Fit(len(w.elos), endless))
}

func elosOf(ratings []rating.Rating) []float64 {
	elos := make([]float64, len(ratings))
	for i, r := range ratings {
		elos[i] = r.Elo
	}
	return elos
}

func (w *world) ranks(elos []float64) []int {
	order := w.everyone()
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(elos[a], elos[b]) })
	ranks := make([]int, len(order))
	for rank, id := range order {
		ranks[id] = rank
	}
	return ranks
}

// rankError returns the mean distance of a bot's rank from its true rank.
func (w *world) rankError() float64 {
	want := w.ranks(w.truth())
	sum := 0.0
	for id, rank := range w.ranks(elosOf(rating.Fit(len(w.elos), w.pairs))) {
		sum += math.Abs(float64(rank - want[id]))
	}
	return sum / float64(len(want))
}

// coverage returns the percentage of these bots whose interval holds their true
// distance from the mean of zero. A lone bot in zero is not counted.
func (w *world) coverage(bots, zero []int) float64 {
	truth := w.truth()
	origin := 0.0
	for _, id := range zero {
		origin += truth[id] / float64(len(zero))
	}
	ratings := rating.FitFrom(len(w.elos), w.pairs, zero)
	var covered, counted float64
	for _, id := range bots {
		if slices.Equal(zero, []int{id}) {
			continue
		}
		counted++
		if r, want := ratings[id], truth[id]-origin; r.Low <= want && want <= r.High {
			covered++
		}
	}
	return 100 * covered / counted
}

// A kind is a way to fill a world with 60 bots.
type kind struct {
	name string
	fill func(*world)
}

func (k kind) world(seed uint64) *world {
	w := newWorld(seed)
	k.fill(w)
	w.rng.Shuffle(len(w.elos), func(i, j int) { w.elos[i], w.elos[j] = w.elos[j], w.elos[i] })
	return w
}

var (
	wide  = kind{"normal-500", func(w *world) { w.add(60, 0, 500) }}
	kinds = []kind{
		{"normal-150", func(w *world) { w.add(60, 0, 150) }},
		{"normal-300", func(w *world) { w.add(60, 0, 300) }},
		wide,
		{"uniform", func(w *world) {
			for range 60 {
				w.elos = append(w.elos, 1200*w.rng.Float64())
			}
		}},
		{"class", func(w *world) {
			w.add(6, -1200, 100) // broken
			w.add(20, -300, 50)  // the starter bot, hardly changed
			w.add(26, 100, 120)
			w.add(8, 550, 150)
		}},
		{"non-transitive", func(w *world) {
			w.add(60, 0, 300)
			w.quirks = map[[2]int]float64{}
			for a := range w.elos {
				for b := range a {
					quirk := 60 * w.rng.NormFloat64()
					w.quirks[[2]int{a, b}] = quirk
					w.quirks[[2]int{b, a}] = -quirk
				}
			}
		}},
	}
)
