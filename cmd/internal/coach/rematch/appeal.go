package rematch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// An Appeal is one game of a folder, which both its bots are to play again.
type Appeal struct {
	Row    *rundir.Game
	Voided []rundir.Voiding // These are the game's, oldest first.

	dir    string
	folder *tournament.Folder
}

// NewAppeal finds a game by its id, the start of that, or its replay's path.
func NewAppeal(ctx context.Context, dir string, folder *tournament.Folder, game string) (*Appeal, error) {
	prefix, err := idPrefix(dir, game)
	if err != nil {
		return nil, err
	}
	a := &Appeal{dir: dir, folder: folder}
	for g, err := range folder.Rows() {
		switch err := cmp.Or(err, ctx.Err()); {
		case err != nil:
			return nil, err
		case !strings.HasPrefix(g.ID, prefix):
		case a.Row != nil:
			return nil, fmt.Errorf("the ids of several games start with %q, such as %s and %s", game, a.Row.ID, g.ID)
		default:
			a.Row = g
		}
	}
	if a.Row == nil {
		return nil, fmt.Errorf("%s has no game %q; for an entrant's losses and their ids, run: %s", dir, game,
			text.Command("planetwars", "report", dir, "--bot", "NAME", "--format", "json"))
	}
	for _, v := range folder.Voided() {
		if v.Old.ID == a.Row.ID {
			a.Voided = append(a.Voided, v)
		}
	}
	return a, nil
}

// idPrefix refuses the replay of another folder, whose games may well have the same ids.
func idPrefix(dir, game string) (string, error) {
	if game != "" && !strings.ContainsAny(game, `./\`) {
		return strings.ToLower(game), nil
	}
	id, _, _ := strings.Cut(filepath.Base(game), ".")
	named, _ := os.Stat(game)
	if own, _ := os.Stat(rundir.ReplayPath(dir, id)); !os.SameFile(named, own) {
		return "", fmt.Errorf("%q is neither a game's id nor a replay in %s", game, rundir.ReplaysDir.In(dir))
	}
	return id, nil
}

// A Rematch is the game of an [Appeal], played again.
type Rematch struct {
	*replay.Replay
	Sandboxed [2]bool
}

// Play plays the game as a run would, from the versions that played it, and writes nothing in the
// folder. If the game is to count, it first refuses a bot that no longer plays as it did.
func (a *Appeal) Play(ctx context.Context, o program.Options, counts bool) (again Rematch, err error) {
	seats, err := a.folder.Seats(a.Row)
	if err != nil {
		return again, err
	}
	job, err := a.folder.Job(a.Row)
	if err != nil {
		return again, err
	}
	workspace, err := program.Open(ctx, o)
	if err != nil {
		return again, err
	}
	defer func() { err = errors.Join(err, workspace.Close()) }()
	r := &runner{folder: a.folder, workspace: workspace}
	for i, seat := range seats {
		name := a.folder.Bots()[seat.Bot].Name
		bot, err := r.prepare(ctx, name, a.folder.Kept(seat.Bot))
		if err == nil && seat.Params != nil {
			bot.Player, err = bot.With(seat.Params)
		}
		if err == nil && counts {
			err = a.folder.Audit(ctx, a.Row, i, bot)
		}
		if err != nil {
			return again, fmt.Errorf("%s cannot play the game again: %w", name, err)
		}
		job.Bots[i], again.Sandboxed[i] = bot, bot.Program != nil && bot.Program.Sandboxed()
	}
	again.Replay, err = tournament.Local{}.Execute(ctx, job)
	return again, cmp.Or(ctx.Err(), err) // A signal may have reached the bots too.
}
