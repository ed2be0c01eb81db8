// Package simulation plays leagues of bots whose true strengths are known, to
// measure the matchmaker.
package simulation

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/planetwars/planetwars/tournament/internal/elo"
	"github.com/planetwars/planetwars/tournament/league/internal/matchmaker"
	"github.com/planetwars/planetwars/tournament/rating"
)

// Round is the number of meetings in one round robin of a [Kind]'s 60 bots.
const Round = 60 * 59 / 2

// FirstSeed is the first seed for measurements. The matchmaker's rules were tuned on lower ones.
const FirstSeed = 9000

// A World is a field of simulated bots, and what they have made of each map.
type World struct {
	Rand  *rand.Rand
	Elos  []float64
	Pairs []elo.Pair

	// BothSeats has each map played twice, as a league does with the maps that it is given.
	BothSeats bool

	// quirks has the Elo that one bot has over another in that match-up alone.
	quirks map[[2]int]float64
}

// NewWorld returns a World of bots of these strengths, which have played nothing.
func NewWorld(seed uint64, elos ...float64) *World {
	return &World{Rand: rand.New(rand.NewPCG(seed, 0)), Elos: elos}
}

// Add adds bots whose strengths are normally distributed.
func (w *World) Add(bots int, mean, deviation float64) {
	for range bots {
		w.Elos = append(w.Elos, mean+deviation*w.Rand.NormFloat64())
	}
}

// Everyone returns the IDs of all the bots.
func (w *World) Everyone() []int {
	ids := make([]int, len(w.Elos))
	for i := range ids {
		ids[i] = i
	}
	return ids
}

func (w *World) expected(a, b int) float64 {
	return 1 / (1 + math.Pow(10, (w.Elos[b]-w.Elos[a]-w.quirks[[2]int{a, b}])/400))
}

func (w *World) gamesEach() int {
	if w.BothSeats {
		return 2
	}
	return 1
}

// Games returns how many have been played.
func (w *World) Games() int { return len(w.Pairs) * w.gamesEach() }

// Play plays a meeting. A tenth of even games are drawn, and the two seats of a map have
// the correlation that they have between real bots.
func (w *World) Play(a, b int) matchmaker.Result {
	const correlation = 0.8
	p := w.expected(a, b)
	game := func() int {
		draw := 0.2 * min(p, 1-p)
		switch x := w.Rand.Float64(); {
		case x < draw:
			return 1
		case x < p+draw/2:
			return 2
		}
		return 0
	}
	halfPoints := game()
	switch {
	case !w.BothSeats:
	case w.Rand.Float64() < correlation:
		halfPoints *= 2
	default:
		halfPoints += game()
	}
	w.Pairs = append(w.Pairs, elo.Pair{A: a, B: b, Games: w.gamesEach(), Points: float64(halfPoints) / 2})
	return matchmaker.ResultOf(halfPoints, w.gamesEach())
}

// Matchmaker returns a Matchmaker that all the bots have joined.
func (w *World) Matchmaker(anchors ...int) *matchmaker.Matchmaker {
	m := matchmaker.New(w.Rand.Uint64(), w.gamesEach())
	for id := range w.Elos {
		m.Join(matchmaker.Player{ID: id, Anchor: slices.Contains(anchors, id)})
	}
	return m
}

// Run plays one meeting at a time until the field is settled or so many have been played, and
// returns those.
func (w *World) Run(m *matchmaker.Matchmaker, limit int) []elo.Pair {
	return w.run(m, limit, func() (matchmaker.Meeting, matchmaker.Status) { return m.NextUseful(1) })
}

// RunExactly plays so many meetings, as a league does that is given a number of games.
func (w *World) RunExactly(m *matchmaker.Matchmaker, meetings int) []elo.Pair {
	return w.run(m, meetings, m.Next)
}

func (w *World) run(m *matchmaker.Matchmaker, limit int, next func() (matchmaker.Meeting, matchmaker.Status)) []elo.Pair {
	before := len(w.Pairs)
	for range limit {
		meeting, status := next()
		if status != matchmaker.Ready {
			break
		}
		m.Hear(meeting.Serial, w.Play(meeting.A, meeting.B))
	}
	return w.Pairs[before:]
}

// RoundRobin plays on until there are so many meetings. By the circle method, even
// a part of a round gives every bot the same number, to within one. The
// number of bots must be even.
func (w *World) RoundRobin(meetings int) {
	turning := len(w.Elos) - 1
	for len(w.Pairs) < meetings {
		day, table := len(w.Pairs)/(len(w.Elos)/2), len(w.Pairs)%(len(w.Elos)/2)
		if table == 0 {
			w.Play(day%turning, turning)
		} else {
			w.Play((day+table)%turning, (day+turning-table)%turning)
		}
	}
}

// truth returns the ratings that an endless round robin would give, up to a shift.
func (w *World) truth() []float64 {
	if w.quirks == nil {
		return w.Elos
	}
	const games = 1_000_000
	var endless []elo.Pair
	for a := range w.Elos {
		for b := range a {
			endless = append(endless, elo.Pair{A: a, B: b, Games: games, Points: games * w.expected(a, b)})
		}
	}
	return elosOf(elo.Fit(len(w.Elos), endless))
}

func elosOf(ratings []rating.Rating) []float64 {
	elos := make([]float64, len(ratings))
	for i, r := range ratings {
		elos[i] = r.Elo
	}
	return elos
}

func (w *World) ranks(elos []float64) []int {
	order := w.Everyone()
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(elos[a], elos[b]) })
	ranks := make([]int, len(order))
	for rank, id := range order {
		ranks[id] = rank
	}
	return ranks
}

// RankError returns the mean distance of a bot's rank from its true rank.
func (w *World) RankError() float64 {
	want := w.ranks(w.truth())
	sum := 0.0
	for id, rank := range w.ranks(elosOf(elo.Fit(len(w.Elos), w.Pairs))) {
		sum += math.Abs(float64(rank - want[id]))
	}
	return sum / float64(len(want))
}

// Coverage returns the percentage of these bots whose interval in a league holds their true
// distance from the mean of zero. A lone bot in zero is not counted.
func (w *World) Coverage(bots, zero []int) float64 {
	truth := w.truth()
	origin := 0.0
	for _, id := range zero {
		origin += truth[id] / float64(len(zero))
	}
	ratings := elo.FitMatched(len(w.Elos), w.Pairs, zero)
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

// A Kind is a way to fill a world with 60 bots.
type Kind struct {
	Name string
	fill func(*World)
}

// World returns a world of this kind, with its bots in random order.
func (k Kind) World(seed uint64) *World {
	w := NewWorld(seed)
	k.fill(w)
	w.Rand.Shuffle(len(w.Elos), func(i, j int) { w.Elos[i], w.Elos[j] = w.Elos[j], w.Elos[i] })
	return w
}

// Wide is the kind of field in which many match-ups are lopsided.
var Wide = Kind{"normal-500", func(w *World) { w.Add(60, 0, 500) }}

// Class is the kind of field that has clusters, one of them far below the rest.
var Class = Kind{"class", func(w *World) {
	w.Add(6, -1200, 100) // These are broken.
	w.Add(20, -300, 50)  // These are the starter bot, hardly changed.
	w.Add(26, 100, 120)
	w.Add(8, 550, 150)
}}

// Equal is the kind of field in which every lead is luck. It has no true ranks.
var Equal = Kind{"equal", func(w *World) { w.Add(60, 0, 0) }}

// Kinds are the fields that the manual describes.
var Kinds = []Kind{
	{"normal-150", func(w *World) { w.Add(60, 0, 150) }},
	{"normal-300", func(w *World) { w.Add(60, 0, 300) }},
	Wide,
	{"uniform", func(w *World) {
		for range 60 {
			w.Elos = append(w.Elos, 1200*w.Rand.Float64())
		}
	}},
	Class,
	{"non-transitive", func(w *World) {
		w.Add(60, 0, 300)
		w.quirks = map[[2]int]float64{}
		for a := range w.Elos {
			for b := range a {
				quirk := 60 * w.Rand.NormFloat64()
				w.quirks[[2]int{a, b}] = quirk
				w.quirks[[2]int{b, a}] = -quirk
			}
		}
	}},
}
