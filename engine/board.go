package engine

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// The limits of a board.
const (
	MaxPlanets    = 1000
	MaxCoordinate = 10_000
	MaxGrowth     = 10_000
)

// A Site is the fixed part of a planet.
type Site struct {
	X, Y   float64
	Growth int // It gains so many ships each turn while a player owns it.
}

// Check reports the first limit that the site breaks.
func (s Site) Check() error {
	for _, c := range [...]float64{s.X, s.Y} {
		if math.IsNaN(c) || math.Abs(c) > MaxCoordinate {
			return fmt.Errorf("coordinate %v is not a number within ±%d", c, MaxCoordinate)
		}
	}
	if s.Growth < 0 || s.Growth > MaxGrowth {
		return fmt.Errorf("growth %d is outside the limit of 0 to %d", s.Growth, MaxGrowth)
	}
	return nil
}

// Distance returns the number of turns that a fleet takes from s to t.
func (s Site) Distance(t Site) int {
	dx, dy := s.X-t.X, s.Y-t.Y
	// The conversions forbid a fused multiply-add, which rounds differently.
	return int(math.Ceil(math.Sqrt(float64(dx*dx) + float64(dy*dy))))
}

// A Board is the geometry of a game. It is immutable, so states and goroutines
// may share one.
type Board struct {
	sites    []Site
	distance []uint16 // It is row-major, and MaxCoordinate keeps every trip in range.
	longest  int
}

// NewBoard returns a board whose planets are numbered in the order of sites.
func NewBoard(sites []Site) (*Board, error) {
	n := len(sites)
	if n == 0 {
		return nil, errors.New("no planets")
	}
	if n > MaxPlanets {
		return nil, fmt.Errorf("%d planets, over the limit of %d", n, MaxPlanets)
	}
	b := &Board{sites: slices.Clone(sites), distance: make([]uint16, n*n)}
	for i, site := range sites {
		if err := site.Check(); err != nil {
			return nil, fmt.Errorf("planet %d: %w", i, err)
		}
		for j := range i {
			d := site.Distance(sites[j])
			if d == 0 {
				return nil, fmt.Errorf("planets %d and %d are on one spot", j, i)
			}
			b.distance[i*n+j], b.distance[j*n+i] = uint16(d), uint16(d)
			b.longest = max(b.longest, d)
		}
	}
	return b, nil
}

// Len returns the number of planets.
func (b *Board) Len() int { return len(b.sites) }

// Site returns the position and growth of a planet.
func (b *Board) Site(planet int) Site { return b.sites[planet] }

// Growth returns the ships that a planet gains each turn while it is owned.
func (b *Board) Growth(planet int) int { return b.sites[planet].Growth }

// Distance returns the number of turns that a fleet takes between two planets.
func (b *Board) Distance(from, to int) int { return int(b.distance[from*len(b.sites)+to]) }

// LongestTrip returns the greatest distance between two planets.
func (b *Board) LongestTrip() int { return b.longest }
