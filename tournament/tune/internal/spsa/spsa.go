// Package spsa climbs a noisy hill by simultaneous perturbation stochastic approximation:
// each trial compares two points on opposite sides of the present one, in a random
// direction, and the search steps towards the winner.
//
// Its steps are long enough to cross a flat range, which leaves it restless on a steep one.
// So the answer is the mean of its later trials, which is about as exact as the best step
// for any steepness would give (Polyak-Ruppert averaging).
//
// Every coordinate runs from 0 to 1. Each product is rounded by a conversion, so that no
// platform fuses it with a sum.
package spsa

import (
	"math"
	"math/rand/v2"
)

const (
	firstStep    = 0.5 // It is divided by the square root of the number of trials.
	stepDecay    = 2   // The last step is 1+stepDecay times shorter.
	averagedFrom = 0.4 // The mean begins at this share of the trials.
)

// An Axis is one coordinate.
type Axis struct {
	Start float64
	Grain float64 // It is the gap between its only possible values, or 0 if it has none.
}

// A Trial is two points to compare.
type Trial struct {
	Plus, Minus []float64
	directions  []float64 // Each axis has 1 or -1, towards Plus.
	leans       []float64
}

// A Search has a fixed number of trials. What it proposes depends only on its seed and on
// the results, if it learns only when it cannot propose.
type Search struct {
	axes   []Axis
	trials int
	reach  Reach
	rng    *rand.Rand

	position     []float64
	pending      []Trial
	learnt       int
	sumOfSquares float64

	sum      []float64 // It sums the centres of the later trials.
	averaged int
}

// New returns a search that is to have one or more trials.
func New(axes []Axis, trials int, reach Reach, seed uint64) *Search {
	s := &Search{axes: axes, trials: trials, reach: reach, rng: rand.New(rand.NewPCG(seed, 0)), sum: make([]float64, len(axes))}
	for _, axis := range axes {
		s.position = append(s.position, axis.Start)
	}
	return s
}

// Window returns how many trials may await their results. It does not depend on how many
// could be played at once, and is small enough that their steps together stay short.
func (s *Search) Window() int { return max(1, int(math.Sqrt(float64(s.trials))/2)) }

// Learnt returns how many trials have their results.
func (s *Search) Learnt() int { return s.learnt }

// Propose returns the next trial, unless the window is full or there are no more.
func (s *Search) Propose() (_ Trial, ok bool) {
	number := s.learnt + len(s.pending)
	if number == s.trials || len(s.pending) == s.Window() {
		return Trial{}, false
	}
	var t Trial
	for i, axis := range s.axes {
		direction, width, lean := randomSign(s.rng), s.width(i, number), s.reach.lean(number, s.rng)
		centre, offset := s.position[i]+float64(lean*width), float64(direction*width)
		dither := float64(s.rng.Uint64()>>11) / (1 << 53)
		t.directions, t.leans = append(t.directions, direction), append(t.leans, lean)
		t.Plus = append(t.Plus, axis.place(centre+offset, dither))
		t.Minus = append(t.Minus, axis.place(centre-offset, dither))
	}
	s.pending = append(s.pending, t)
	return t, true
}

func randomSign(rng *rand.Rand) float64 { return float64(2*int(rng.Uint64()&1) - 1) }

// width is the reach on an axis, or enough for the two points to differ.
func (s *Search) width(axis, trial int) float64 {
	return max(s.reach.width(axis, trial), s.axes[axis].Grain/2)
}

func isAveraged(trial, trials int) bool { return float64(trial)/float64(trials) >= averagedFrom }

// place returns a possible value near x. A uniform dither keeps the rounding from biasing it.
func (a Axis) place(x, dither float64) float64 {
	if a.Grain > 0 {
		x = float64(math.Floor(x/a.Grain+dither) * a.Grain)
	}
	return min(max(x, 0), 1)
}

// Learn takes the result of the oldest trial that has none: about 1 if Plus won clearly, and
// about -1 if Minus did.
func (s *Search) Learn(result float64) {
	t, progress := s.pending[0], float64(s.learnt)/float64(s.trials)
	step := firstStep / math.Sqrt(float64(s.trials)) / (1 + float64(stepDecay*progress)) / s.typicalResult()
	s.reach.learn(t, s.learnt, result/s.typicalResult())
	s.sumOfSquares += float64(result * result)
	for i := range s.axes {
		margin := float64(s.reach.overhang(i) * s.width(i, s.learnt))
		moved := s.position[i] + float64(step*s.reach.stride(i)*result*t.directions[i])
		s.position[i] = min(max(moved, -margin), 1+margin)
	}
	if isAveraged(s.learnt, s.trials) {
		for i := range s.sum {
			s.sum[i] += float64((t.Plus[i] + t.Minus[i]) / 2)
		}
		s.averaged++
	}
	s.pending = s.pending[1:]
	s.learnt++
}

// typicalResult is the root mean square of the results. Steps are measured against it, so
// that the search moves as far if most trials are ties.
func (s *Search) typicalResult() float64 {
	const priorTrials, priorSquare, least = 10, 0.5, 0.15
	return max(math.Sqrt((s.sumOfSquares+priorTrials*priorSquare)/float64(s.learnt+priorTrials)), least)
}

// Position returns where the search is now.
func (s *Search) Position() []float64 {
	position := make([]float64, len(s.axes))
	for i, x := range s.position {
		position[i] = min(max(x, 0), 1)
	}
	return position
}

// Best returns the answer so far.
func (s *Search) Best() []float64 {
	if s.averaged == 0 {
		return s.Position()
	}
	best := make([]float64, len(s.axes))
	for i, sum := range s.sum {
		best[i] = sum / float64(s.averaged)
	}
	return best
}
