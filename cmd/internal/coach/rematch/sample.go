// Package rematch finds out whether the bots in a run's folder still play as they are recorded
// to have played.
//
// Each bot plays alone, against the recorded orders of its opponent. So it is sent exactly what
// it was sent then, and is neither blamed nor excused for what another bot does now.
package rematch

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Sample is a few games of each bot. Which they are depends on the seed, and not on the
// order of the games.
type Sample struct {
	folder *tournament.Folder
	seed   uint64
	size   int
	trials [][]trial // They go by bot, in order of their tickets.
}

// A trial is one bot's side of a game.
type trial struct {
	tournament.Seat
	game   *rundir.Game
	index  int    // It is that of the seat.
	ticket uint64 // The lowest are drawn.
}

// NewSample returns a sample that will hold up to size games of each of a folder's bots.
func NewSample(f *tournament.Folder, size int, seed uint64) *Sample {
	return &Sample{folder: f, seed: seed, size: size, trials: make([][]trial, len(f.Bots()))}
}

// Offer enters one of the folder's games in the draw.
func (s *Sample) Offer(g *rundir.Game) error {
	seats, err := s.folder.Seats(g)
	if err != nil {
		return err
	}
	for i, seat := range seats {
		sum := sha256.Sum256(fmt.Appendf(nil, "%d %s %d", s.seed, g.ID, i))
		t := trial{Seat: seat, game: g, index: i, ticket: binary.BigEndian.Uint64(sum[:])}
		drawn := s.trials[seat.Bot]
		place, _ := slices.BinarySearchFunc(drawn, t, func(a, b trial) int { return cmp.Compare(a.ticket, b.ticket) })
		drawn = slices.Insert(drawn, place, t)
		s.trials[seat.Bot] = drawn[:min(len(drawn), s.size)]
	}
	return nil
}

func (s *Sample) total() (n int) {
	for _, trials := range s.trials {
		n += len(trials)
	}
	return n
}
