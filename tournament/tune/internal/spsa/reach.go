package spsa

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A Reach says how far a trial's points lie from the present one. A wide reach sees a faint slope,
// and a narrow one is less misled by a lopsided peak. Each search needs its own.
type Reach interface {
	// width returns the reach on an axis in a trial.
	width(axis, trial int) float64
	// lean returns the share of the reach by which both of a trial's points are shifted on an axis.
	lean(trial int, rng *rand.Rand) float64
	// stride returns the share of a full step that an axis takes.
	stride(axis int) float64
	// overhang returns how far, in reaches, the search may leave an axis's range. Its points stay
	// inside, so this narrows the trials onto a peak at the edge.
	overhang(axis int) float64
	// learn takes a trial's result, as a multiple of the typical one.
	learn(t Trial, trial int, result float64)
}

const (
	narrowest     = 0.1
	leastOverhang = 0.6
)

// Narrowing returns a reach that narrows steadily, alike on every axis.
func Narrowing(trials int) Reach { return narrowing(trials) }

type narrowing int // It counts the trials.

func (n narrowing) width(_, trial int) float64 {
	const widest = 0.3
	return widest + float64((narrowest-widest)*(float64(trial)/float64(n)))
}

func (narrowing) lean(int, *rand.Rand) float64 { return 0 }
func (narrowing) stride(int) float64           { return 1 }
func (narrowing) overhang(int) float64         { return leastOverhang }
func (narrowing) learn(Trial, int, float64)    {}

// Fitted returns a reach that stays wide where the hill is flat, and narrows where it is sharply
// curved. The early trials lean to a random side, so that one point is nearer than the other. If
// the nearer one clearly tends to win, the reach is costing too much.
func Fitted(axes, trials int) Reach {
	return &fitted{widths: slices.Repeat([]float64{widestFitted}, axes), trials: trials}
}

const widestFitted = 0.35

type fitted struct {
	widths []float64
	trials int
}

func (f *fitted) width(axis, trial int) float64 {
	const longSearch = 1.5 // It narrows a search of many trials, which can afford to be exact.
	return max(min(f.widths[axis], longSearch/math.Sqrt(math.Sqrt(float64(trial+1)))), narrowest)
}

func (f *fitted) lean(trial int, rng *rand.Rand) float64 {
	const share = 0.25
	if isAveraged(trial, f.trials) {
		return 0
	}
	return share * randomSign(rng)
}

func (f *fitted) stride(axis int) float64 { return math.Sqrt(f.widths[axis] / widestFitted) }

func (f *fitted) overhang(axis int) float64 {
	const inside = 0.06 // However wide the reach, the inner point can come this near the edge.
	return max(1-inside/f.widths[axis], leastOverhang)
}

func (f *fitted) learn(t Trial, trial int, result float64) {
	const (
		rate          = 1.5  // It is divided by the square root of the number of trials.
		tolerableLead = 0.08 // It is the nearer point's, in typical results.
	)
	for axis, lean := range t.leans {
		if lean == 0 {
			continue
		}
		lead := float64(result * t.directions[axis] * math.Copysign(1, -lean))
		growth := 1 + float64(rate/math.Sqrt(float64(f.trials))*(tolerableLead-lead))
		f.widths[axis] = min(max(f.width(axis, trial)*growth, narrowest), widestFitted)
	}
}
