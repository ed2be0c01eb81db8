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
	// A trial's points lie this far from the present one. A wide reach sees a faint slope,
	// and a narrow one is less misled by a lopsided peak.
	firstReach = 0.3
	lastReach  = 0.1

	firstStep    = 0.5 // It is divided by the square root of the number of trials.
	stepDecay    = 2   // The last step is 1+stepDecay times shorter.
	averagedFrom = 0.4 // The mean begins at this share of the trials.

	// overhang is how far, in reaches, the search may leave the range. Its points stay
	// inside, so this narrows the trials onto a peak at the edge.
	overhang = 0.6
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
}

// A Search has a fixed number of trials. What it proposes depends only on its seed and on
// the results, if it learns only when it cannot propose.
type Search struct {
	axes   []Axis
	trials int
	rng    *rand.Rand

	position     []float64
	pending      []Trial
	learnt       int
	sumOfSquares float64

	sum      []float64 // It sums the centres of the later trials.
	averaged int
}

// New returns a search that is to have one or more trials.
func New(axes []Axis, trials int, seed uint64) *Search {
	s := &Search{axes: axes, trials: trials, rng: rand.New(rand.NewPCG(seed, 0)), sum: make([]float64, len(axes))}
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
		direction := float64(2*int(s.rng.Uint64()&1) - 1)
		offset := float64(direction * s.reach(axis, number))
		dither := float64(s.rng.Uint64()>>11) / (1 << 53)
		t.directions = append(t.directions, direction)
		t.Plus = append(t.Plus, axis.place(s.position[i]+offset, dither))
		t.Minus = append(t.Minus, axis.place(s.position[i]-offset, dither))
	}
	s.pending = append(s.pending, t)
	return t, true
}

// reach is wide enough for the two points to differ.
func (s *Search) reach(axis Axis, trial int) float64 {
	return max(firstReach+float64((lastReach-firstReach)*s.progress(trial)), axis.Grain/2)
}

func (s *Search) progress(trial int) float64 { return float64(trial) / float64(s.trials) }

// place returns a possible value near x. A uniform dither keeps the rounding from biasing it.
func (a Axis) place(x, dither float64) float64 {
	if a.Grain > 0 {
		x = float64(math.Floor(x/a.Grain+dither) * a.Grain)
	}
	return min(max(x, 0), 1)
}

// Learn takes the result of the oldest trial that has none: from 1 if Plus won outright to
// -1 if Minus did.
func (s *Search) Learn(result float64) {
	t, progress := s.pending[0], s.progress(s.learnt)
	step := firstStep / math.Sqrt(float64(s.trials)) / (1 + float64(stepDecay*progress)) / s.typicalResult()
	s.sumOfSquares += float64(result * result)
	for i, axis := range s.axes {
		margin := float64(overhang * s.reach(axis, s.learnt))
		moved := s.position[i] + float64(step*result*t.directions[i])
		s.position[i] = min(max(moved, -margin), 1+margin)
	}
	if progress >= averagedFrom {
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
