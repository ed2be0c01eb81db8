package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Sample is one game of a bot from disk, which a folder keeps even without replays. A later
// run can tell from it whether the bot still plays as it did.
type Sample struct {
	*replay.Replay
	Seat int
}

// ReadSample returns the one that a folder has of a bot. Its replay is nil if there is none.
func ReadSample(dir string, b rundir.Bot) Sample {
	for seat := range 2 {
		if r, err := replay.ReadFile(b.SamplePath(dir, seat)); err == nil {
			return Sample{r, seat}
		}
	}
	return Sample{}
}

// lacksSample reports whether a bot from disk has none yet.
func (s *Store) lacksSample(bot int32) bool {
	b := s.Ledger.Manifest.Bots[bot]
	if _, known := s.sampled[bot]; !known {
		s.sampled[bot] = !program.IsDigest(b.Digest) || b.Learns || ReadSample(s.Dir, b).Replay != nil
	}
	return !s.sampled[bot]
}

// OfferSample makes a game the sample of each of its bots that lacks one, unless the game
// was cut short by the other.
func (s *Store) OfferSample(bots [2]int32, r *replay.Replay) error {
	for seat, bot := range bots {
		isRivals := func(f replay.Fault) bool { return int(f.Player) != seat+1 }
		if !s.lacksSample(bot) || r.Result.Turns == 0 || slices.ContainsFunc(r.Result.Faults, isRivals) {
			continue
		}
		silent := *r
		silent.Turns = slices.Clone(r.Turns)
		for i, turn := range r.Turns {
			silent.Turns[i] = replay.Turn{Orders: turn.Orders, Think: turn.Think}
		}
		file, err := silent.Compressed()
		path := s.Ledger.Manifest.Bots[bot].SamplePath(s.Dir, seat)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, file, 0o666)); err != nil {
			return err
		}
		s.sampled[bot] = true
	}
	return nil
}

// FindSamples takes one from the replays for each bot that has played and lacks one, as in a
// folder from an earlier release.
func (s *Store) FindSamples() error {
	const mostTries = 10
	for bot, tally := range s.Ledger.Tallies {
		if tally.Games() == 0 || !s.lacksSample(int32(bot)) {
			continue
		}
		tries := 0
		for key := range s.Ledger.Keys() {
			if !slices.Contains(key.Bots[:], int32(bot)) {
				continue
			}
			if r, err := replay.ReadFile(rundir.ReplayPath(s.Dir, s.Ledger.Identify(key).ID)); err == nil {
				if err := s.OfferSample(key.Bots, r); err != nil {
					return err
				}
			}
			if tries++; tries == mostTries || !s.lacksSample(int32(bot)) {
				break
			}
		}
	}
	return nil
}
