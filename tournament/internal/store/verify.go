package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Verification says what [Reader.Verify] found.
type Verification struct {
	Games, Sound int      // The sound games are those that agree with their replays.
	Unplayed     int      // The latest run has yet to play so many.
	Missing      []string // These are the ids of the games that have no replay.
	Problems     []error  // Each names its file.
}

// A verifier checks a folder's files against each other.
type verifier struct {
	*Reader
	monitor         monitor.Monitor
	onSound         func(*rundir.Game) error
	mapIDs, gameIDs idSet // These have a line.
	found           Verification
}

// Verify checks every line of the folder, and every replay. It calls onSound, unless that is
// nil, with each game that agrees with its replay, and takes an error from that for a problem.
func (r *Reader) Verify(watch monitor.Monitor, onSound func(*rundir.Game) error) (*Verification, error) {
	v := &verifier{Reader: r, monitor: watch, onSound: onSound, mapIDs: idSet{}, gameIDs: idSet{}}
	for _, check := range []func() error{v.checkMaps, v.checkGames, v.checkStrays} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	v.found.Unplayed = max(0, r.manifest.Planned-v.found.Games)
	return &v.found, nil
}

func (v *verifier) report(problem error) { v.found.Problems = append(v.found.Problems, problem) }

func (v *verifier) checkMaps() error {
	step := v.monitor.Begin("checking maps")
	return v.maps.each(func(l line) error {
		if m, err := decodeMap(l.text); err != nil {
			v.report(damaged(v.maps.path, l, err))
		} else {
			v.mapIDs.add(m.ID)
		}
		return step()
	})
}

func (v *verifier) checkGames() error {
	step := v.monitor.Begin("checking games")
	for g, err := range v.Rows() {
		switch {
		case errors.Is(err, ErrDamaged):
			v.report(err)
		case err != nil:
			return err
		default:
			v.checkGame(g)
		}
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (v *verifier) checkGame(g *rundir.Game) {
	v.found.Games++
	v.gameIDs.add(g.ID)
	if !v.mapIDs.has(g.MapID) {
		v.mapIDs.add(g.MapID) // It is reported only once.
		v.report(fmt.Errorf("%s: it lacks the map %q", v.maps.path, g.Map))
	}
	_, err := v.Replay(g)
	if err == nil && v.onSound != nil {
		err = v.onSound(g)
	}
	switch {
	case err == nil:
		v.found.Sound++
	case errors.Is(err, fs.ErrNotExist):
		v.found.Missing = append(v.found.Missing, g.ID)
	default:
		v.report(err)
	}
}

// checkStrays looks for the replays of games whose lines are gone. A run writes a replay
// before its line, so it cannot tell during one, or after one that was cut off.
func (v *verifier) checkStrays() error {
	ids, err := rundir.ReplayIDs(v.Dir)
	if err != nil {
		return err
	}
	if _, err := os.Stat(rundir.UnsyncedFile.In(v.Dir)); err == nil {
		return nil
	}
	if length, err := lengthOfLines(v.games.path); err != nil || length != v.games.length {
		return err // A run has added to it meanwhile.
	}
	for _, id := range ids {
		if _, err := parseHash(id); err == nil && !v.gameIDs.has(id) {
			v.report(fmt.Errorf("%s: it has no sound row in %s", rundir.ReplayPath(v.Dir, id), rundir.GamesFile))
		}
	}
	return nil
}
