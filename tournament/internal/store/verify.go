package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/planetwars/planetwars/tournament/internal/chore"
)

// A Verification converts to the public type of that name, which describes the fields.
type Verification struct {
	Games, Sound int
	Unplayed     int
	Missing      []string
	Problems     []error
}

// A verifier checks a folder's files against each other.
type verifier struct {
	*Scan
	pacer       chore.Pacer
	onSound     func(*Game) error
	maps, games idSet // those that have a line
	found       Verification
}

// Verify checks every line of the folder, and every replay. It calls onSound with each game
// that agrees with its replay, and takes an error from that for a problem.
func (s *Scan) Verify(p chore.Pacer, onSound func(*Game) error) (*Verification, error) {
	v := &verifier{Scan: s, pacer: p, onSound: onSound, maps: idSet{}, games: idSet{}}
	for _, check := range []func() error{v.checkMaps, v.checkGames, v.checkStrays} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	v.found.Unplayed = max(0, s.Manifest.Planned-v.found.Games)
	return &v.found, nil
}

func (v *verifier) report(problem error) { v.found.Problems = append(v.found.Problems, problem) }

func (v *verifier) checkMaps() error {
	path, step := v.folder.path(mapsFile), v.pacer.Begin("checking maps")
	return eachLine(path, v.folder.mapsLength, func(l line) error {
		if m, err := decodeMap(l.text); err != nil {
			v.report(damaged(path, l, err))
		} else {
			v.maps.add(m.ID)
		}
		return step()
	})
}

func (v *verifier) checkGames() error {
	step := v.pacer.Begin("checking games")
	for g, err := range v.Games() {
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

func (v *verifier) checkGame(g *Game) {
	v.found.Games++
	v.games.add(g.ID)
	if !v.maps.has(g.MapID) {
		v.maps.add(g.MapID) // so that it is reported once
		v.report(fmt.Errorf("%s: it lacks the map %q", v.folder.path(mapsFile), g.Map))
	}
	_, err := v.Replay(g)
	if err == nil {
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
	entries, err := os.ReadDir(v.folder.path(replaysDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if _, err := os.Stat(v.folder.path(unsyncedFile)); err == nil {
		return nil
	}
	if length, err := lengthOfLines(v.folder.path(gamesFile)); err != nil || length != v.folder.gamesLength {
		return err // a run has added to it since the scan began
	}
	for _, entry := range entries {
		id, isReplay := strings.CutSuffix(entry.Name(), replaySuffix)
		if _, err := parseHash(id); isReplay && err == nil && !v.games.has(id) {
			v.report(fmt.Errorf("%s: it has no sound row in %s", ReplayPath(v.folder.Dir, id), gamesFile))
		}
	}
	return nil
}
