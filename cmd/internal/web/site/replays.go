package site

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A caption is what a game and its parts are called now. Its replay has the names of the
// time of play.
type caption struct {
	id, arena string
	bots      [2]string // They go by lasting name, so that a new version changes no page of the last.
}

func (s *Snapshot) caption(i int) caption {
	g := &s.games[i]
	return caption{formatID(g.id), s.arenas[g.arena].name, [2]string{s.bots[g.bots[0]], s.bots[g.bots[1]]}}
}

// rename returns the game's replay under its present names.
func (c caption) rename(r *replay.Replay) *replay.Replay {
	renamed := *r
	renamed.Result.Map, renamed.Result.Bots = c.arena, c.bots
	return &renamed
}

// PageOf returns a game as a reader sees it.
func PageOf(r *replay.Replay, mask alias.Mask) viewer.Game {
	game := viewer.Of(mask.Replay(r))
	game.Withheld = [2]bool{!mask.Reads(r.Result.Bots[0]), !mask.Reads(r.Result.Bots[1])}
	return game
}

// stamp changes with anything that would change the game's page.
func (c caption) stamp(mask alias.Mask) string {
	shown := fmt.Sprintf("%q %q %t %t", c.arena, mask.Names(c.bots), mask.Reads(c.bots[0]), mask.Reads(c.bots[1]))
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(shown)))
}

// A damageError reports a replay that is there and cannot be used.
type damageError struct{ error }

// readReplay fails with a [NotFoundError] if the folder has not kept the replay.
func (s *Snapshot) readReplay(i int) (*replay.Replay, error) {
	g := &s.games[i]
	r, err := rundir.ReadReplay(s.dir, formatID(g.id), g.result())
	switch _, isUnreadable := errors.AsType[*fs.PathError](err); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, NotFoundError{"replay of the game", formatID(g.id)}
	case err != nil && !isUnreadable:
		return nil, damageError{err}
	}
	return r, err
}

func (v *View) openGame(id string) (caption, *replay.Replay, error) {
	number, err := parseID(id)
	i := slices.IndexFunc(v.games, func(g game) bool { return g.id == number })
	if err != nil || i < 0 {
		return caption{}, nil, NotFoundError{"game", id}
	}
	r, err := v.readReplay(i)
	return v.caption(i), r, err
}

// Replay returns that of the game with an id.
func (v *View) Replay(id string) (*replay.Replay, error) {
	c, r, err := v.openGame(id)
	if err != nil {
		return nil, err
	}
	return v.mask.Replay(c.rename(r)), nil
}

// Page returns the game with an id, as its page shows it.
func (v *View) Page(id string) (viewer.Game, error) {
	c, r, err := v.openGame(id)
	if err != nil {
		return viewer.Game{}, err
	}
	return PageOf(c.rename(r), v.mask), nil
}
