package vector

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A sampler draws the arguments for one call.
type sampler struct {
	*rand.Rand
	length int
	bound  int // Small numbers make ties, and large ones use every bit.
}

func (s sampler) number() int { return s.IntN(2*s.bound+1) - s.bound }

func (s sampler) fill(series Series) Series {
	for i := range series {
		series[i] = s.number()
	}
	return series
}

func (s sampler) series() Series { return s.fill(make(Series, s.length)) }

func forSamples(check func(sampler)) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		check(sampler{rng, padded(1 + rng.IntN(4*block)), 1 + math.MaxInt>>(4+rng.IntN(60))})
	}
}

func TestSubtractAgreesWithItsPortableForm(t *testing.T) {
	forSamples(func(s sampler) {
		got, other := s.series(), s.series()
		want := slices.Clone(got)
		got.Subtract(other)
		if subtractPortable(want, other); !slices.Equal(got, want) {
			t.Fatalf("it gives %v, want %v", got, want)
		}
	})
}

func TestSetSteppedAgreesWithItsPortableForm(t *testing.T) {
	forSamples(func(s sampler) {
		got, want, base := s.series(), s.series(), s.series()
		steps := make([]Step, s.IntN(5))
		for i := range steps {
			steps[i] = Step{s.IntN(s.length + block), s.number()}
		}
		got.SetStepped(base, steps)
		if setSteppedPortable(want, base, steps); !slices.Equal(got, want) {
			t.Fatalf("%v give %v, want %v", steps, got, want)
		}
	})
}

func TestSetSumAgreesWithItsPortableForm(t *testing.T) {
	var table Table
	forSamples(func(s sampler) {
		got, want, base := s.series(), s.series(), s.series()
		delays := make([]uint16, 1+s.IntN(5))
		table.Resize(len(delays), s.length)
		for row := range delays {
			delays[row] = uint16(s.IntN(s.length + block))
			s.fill(table.Row(row))
		}
		rows := s.Perm(len(delays))[:s.IntN(1+len(delays))]
		got.SetSum(base, &table, rows, delays)
		if setSumPortable(want, base, &table, rows, delays); !slices.Equal(got, want) {
			t.Fatalf("the rows %v with the delays %v give %v, want %v", rows, delays, got, want)
		}
	})
}

func TestFirstNegativeAgreesWithItsPortableForm(t *testing.T) {
	forSamples(func(s sampler) {
		series, sign, offset, slope := s.series(), 1-2*s.IntN(2), s.bound+s.number()/4, s.number()%10_000/8
		for from := range s.length + 2 {
			got, want := series.FirstNegative(from, sign, offset, slope), firstNegativePortable(series, from, sign, offset, slope)
			if got != want {
				t.Fatalf("%d*%v + %d + %d*i from %d gives %d, want %d", sign, series, offset, slope, from, got, want)
			}
		}
	})
}
