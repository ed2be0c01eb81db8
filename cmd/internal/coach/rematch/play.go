package rematch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
)

// Play returns a finding for each of the folder's bots. It plays one game at a
// time, so that the clocks are fair, and writes nothing in the folder.
func (s *Sample) Play(ctx context.Context, o program.Options, onProgress func(tournament.Progress)) (findings []Finding, err error) {
	workspace, err := program.Open(ctx, o)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, workspace.Close()) }()
	r := &runner{folder: s.folder, workspace: workspace, onProgress: onProgress, progress: tournament.Progress{Total: s.total()}}
	for i, b := range s.folder.Bots() {
		finding, err := r.playBot(ctx, b.Name, s.folder.Kept(i), s.trials[i])
		if err != nil {
			return nil, fmt.Errorf("bot %q: %w", b.Name, err)
		}
		findings = append(findings, finding)
	}
	return findings, nil
}

type runner struct {
	folder     *tournament.Folder
	workspace  *program.Workspace
	onProgress func(tournament.Progress)
	progress   tournament.Progress
}

func (r *runner) playBot(ctx context.Context, name string, kept program.Kept, trials []trial) (f Finding, err error) {
	f.Bot = name
	if len(trials) == 0 {
		return f, nil
	}
	r.onProgress(r.progress)
	bot, err := r.prepare(ctx, name, kept)
	switch {
	case ctx.Err() != nil:
		return f, ctx.Err()
	case field.IsMachineFault(err):
		return f, err
	case err != nil:
		f.Unplayable = err
		r.progress.Total -= len(trials)
		return f, nil
	}
	if bot.Program != nil {
		defer bot.Program.Close()
	}
	for _, t := range trials {
		game, err := r.playTrial(ctx, bot, t)
		if err != nil {
			return f, err
		}
		f.Games = append(f.Games, game)
		r.progress.Done++
		r.onProgress(r.progress)
	}
	return f, nil
}

func (r *runner) playTrial(ctx context.Context, bot tournament.Bot, t trial) (Game, error) {
	record, err := r.folder.Replay(t.game)
	if err != nil {
		return Game{}, err
	}
	player := bot.Player
	if t.Params != nil {
		if player, err = player.With(t.Params); err != nil {
			return Game{}, err
		}
	}
	game, err := playAgain(ctx, player, t.index, record)
	game.ID = t.game.ID
	return game, err
}

// prepare fails unless it has the very version that played.
func (r *runner) prepare(ctx context.Context, name string, kept program.Kept) (tournament.Bot, error) {
	digest := kept.Digest
	if bundled := botarg.BundledWithDigest(digest); bundled != nil {
		return tournament.Bot{Player: bundled.Player(name, false)}, nil
	}
	if strings.HasPrefix(digest, bundledPrefix) {
		return tournament.Bot{}, explainBundled(digest)
	}
	if _, err := os.Stat(kept.Store); err != nil {
		return tournament.Bot{}, errors.New("the folder keeps no copy of it")
	}
	source, err := kept.Find()
	if err != nil {
		return tournament.Bot{}, err
	}
	prepared, err := r.workspace.Prepare(ctx, source)
	if err != nil {
		return tournament.Bot{}, err
	}
	if prepared.Learns() {
		prepared.Close()
		return tournament.Bot{}, errors.New("it learns, and the folder does not keep its state before each game")
	}
	return tournament.FromProgram(name, prepared), nil
}

const bundledPrefix = "bundled:"

// explainBundled says why this release has no bot with a digest.
func explainBundled(digest string) error {
	played, command := cutRevision(digest)
	name, _, _ := strings.Cut(command, " ")
	if spec, err := bots.Parse(name); err == nil {
		if present, _ := cutRevision(spec.Digest()); present != played {
			return fmt.Errorf("the bundled bot has changed: revision %s played, and this release has revision %s", played, present)
		}
	}
	return fmt.Errorf("this release cannot start the bundled bot %q from its record", command)
}

func cutRevision(digest string) (revision, command string) {
	revision, command, _ = strings.Cut(strings.TrimPrefix(digest, bundledPrefix), ":")
	return revision, command
}
