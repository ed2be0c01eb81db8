package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/planetwars/planetwars/tournament/internal/trial"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/sandbox"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Rehearse fails if the user's own bot plays otherwise from its copy than where it lies, and
// then says what to add to its settings. It takes no notice of a bot that fails in both places.
// Once it has succeeded it does nothing.
func (p *Program) Rehearse(ctx context.Context, rules replay.Rules) (err error) {
	pool, isCopied := p.player.(*copies)
	if !isCopied || p.site.home == nil || p.rehearsed.Load() != nil {
		return nil
	}
	r := &rehearsal{Program: p, ctx: ctx, game: trial.Standard(rules), original: p.build}
	if r.stage, err = pool.take(); err != nil {
		return err
	}
	defer pool.giveBack(r.stage)
	r.neighbours = r.stage.Neighbours(p.site.home.top)
	if err = r.run(); err == nil {
		p.rehearsed.Store(r)
	}
	return err
}

// A rehearsal plays one game in several settings. A copy with links to all around it stands for
// where the bot lies, so that the bot's own folder is not written.
type rehearsal struct {
	*Program
	ctx        context.Context
	game       trial.Game
	stage      *snapshot.Copy
	neighbours []string
	written    []string
	replied    bool

	original      *build // It is as it would be made where it lies.
	originalStage *snapshot.Copy
	expected      trial.Answers // They come from there.
}

// A setting is a way to play the game.
type setting func() (trial.Answers, error)

func (r *rehearsal) run() error {
	hidden, err := r.hiding(r.site.home.originals)()
	if err != nil {
		return err
	}
	r.written, r.replied = r.stage.Changed(), hidden.OnTime
	if err := r.buildWhereItLies(); err != nil {
		return err
	}
	if r.expected, err = r.whereItLies(); err != nil || r.expected.Departure(hidden) == 0 {
		return err
	}
	if turn, fault, err := r.departs(r.beside(nil)); turn > 0 || err != nil {
		return errors.Join(err, r.explainMissing(turn, fault))
	}

	// The hiding itself may be to blame, as for a bot that needs privileges.
	if control, err := r.hiding(r.emptyFolder())(); err != nil || r.expected.Departure(control) > 0 {
		return err
	}
	if turn, _, err := r.departs(r.hiding(r.site.home.originals)); turn == 0 || err != nil {
		return err
	}
	return fmt.Errorf("it reaches %s by an absolute path, so it would not play from its copy: have it use relative paths", r.site.home.originals)
}

// buildWhereItLies is for a Makefile or a script, which can do without a file and not say so.
func (r *rehearsal) buildWhereItLies() (err error) {
	if r.originalStage = r.stage; !r.build.isScripted() {
		return nil
	}
	linked, err := r.newBuilder(bareCompiler{neighbours: r.site.home.top}).build(r.ctx, r.files)
	if err != nil {
		return r.ctx.Err() // It has no other way to play.
	}
	r.original = linked
	r.originalStage, err = r.scratch.copy(linked.files, linked.root, linked.dir)
	return err
}

func (r *rehearsal) play(command process.Command, lease referee.Lease) (trial.Answers, error) {
	lease.Command = command
	return r.game.Play(r.ctx, referee.Player{Name: r.source.name, Params: r.source.params, Lease: func() (referee.Lease, error) { return lease, nil }})
}

// hiding is the setting of a bare copy, from which a folder of the user's is hidden where that can be done.
func (r *rehearsal) hiding(folder string) setting {
	return func() (trial.Answers, error) {
		if err := r.stage.Reset(); err != nil {
			return trial.Answers{}, err
		}
		shown := slices.Concat(r.neighbours, r.files.Environments, r.site.home.environments, []string{string(r.stage.Mirror), r.build.out})
		shown = slices.DeleteFunc(shown, func(path string) bool { return path == "" || !paths.Within(path, folder) })
		lease := r.build.leaseAt(r.stage.Mirror)
		return r.play(sandbox.Hide(lease.Command, folder, shown), lease)
	}
}

func (r *rehearsal) emptyFolder() string {
	dir, _ := r.scratch.folder("empty") // Then nothing is hidden.
	return dir
}

// beside is the setting of a copy that has some of its neighbours.
func (r *rehearsal) beside(neighbours []string) setting {
	return func() (trial.Answers, error) { return r.playBeside(r.build, r.stage, neighbours) }
}

func (r *rehearsal) whereItLies() (trial.Answers, error) {
	return r.playBeside(r.original, r.originalStage, r.neighbours)
}

func (r *rehearsal) playBeside(b *build, stage *snapshot.Copy, neighbours []string) (trial.Answers, error) {
	if err := stage.Reset(); err != nil {
		return trial.Answers{}, err
	}
	for _, path := range r.written { // A link would let it overwrite those.
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && slices.Contains(neighbours, path) {
			_ = snapshot.File{Content: path, Mode: info.Mode().Perm()}.CopyTo(stage.Path(path)) // If that fails, it is linked.
		}
	}
	lease := b.leaseAt(stage.Mirror)
	if stage.Link(neighbours) != nil && r.written == nil && b.products == nil { // Windows may make no links
		lease = b.leaseAt("")
	}
	return r.play(lease.Command, lease)
}

// departs returns the turn on which the bot, in a setting, always fails where it otherwise does
// not, or always leaves a game that it otherwise repeats. That is 0 if it does neither.
func (r *rehearsal) departs(play setting) (turn int, fault *replay.Fault, err error) {
	fails, differs := r.expected.Fault == nil, true
	always, err := trial.Always(func() (bool, error) {
		there, err := play()
		if turn, fault = r.expected.Departure(there), there.Fault; turn == 0 || err != nil {
			return false, err
		}
		again, err := r.whereItLies()
		fails = fails && there.Fault != nil && again.Fault == nil
		differs = differs && r.expected.Departure(again) == 0
		return fails || differs, err
	})
	if !always {
		return 0, nil, err
	}
	return turn, fault, nil
}

func (r *rehearsal) explainMissing(turn int, fault *replay.Fault) error {
	if turn == 0 {
		return nil
	}
	what := fmt.Sprintf("from its copy it answers differently on turn %d than where it lies", turn)
	if fault != nil {
		what = fmt.Sprintf("it plays where it lies, but fails from its copy on turn %d (%s)", fault.Turn, fault.Detail)
	}
	var needed []string
	if r.suffices(r.neighbours) {
		needed = r.leastOf(nil, r.neighbours)
	}
	return fmt.Errorf("%s.\n%s", what, r.site.adviseInclude(needed))
}

func (r *rehearsal) suffices(neighbours []string) bool {
	answers, err := r.beside(neighbours)()
	if repeats := r.expected.Departure(answers) == 0; repeats || err != nil {
		return repeats && err == nil
	}
	again, err := r.whereItLies() // A bot that uses chance only has to get through.
	return err == nil && r.expected.Departure(again) > 0 && answers.Fault == nil
}

// leastOf returns the fewest of the candidates that suffice together with those given. All
// of them must, and none must not.
func (r *rehearsal) leastOf(given, candidates []string) []string {
	if len(candidates) <= 1 || r.ctx.Err() != nil {
		return candidates
	}
	near, far := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	for _, half := range [][]string{near, far} {
		if r.suffices(slices.Concat(given, half)) {
			return r.leastOf(given, half)
		}
	}
	near = r.leastOf(slices.Concat(given, far), near)
	return slices.Concat(near, r.leastOf(slices.Concat(given, near), far))
}

// HasReplied reports whether the bot gave a first reply in time in its rehearsal.
func (p *Program) HasReplied() bool {
	r := p.rehearsed.Load()
	return r != nil && r.replied
}

// Discarded returns a sentence, without its subject, on the files that the bot wrote in its
// rehearsal and does not mention in its settings. It is "" if there are none.
func (p *Program) Discarded() string {
	s, r := p.site, p.rehearsed.Load()
	if r == nil || s.startedByTool() {
		return ""
	}
	lost := slices.DeleteFunc(slices.Clone(r.written), func(path string) bool { return s.excludes(path) || paths.Match(s.state, s.relative(path)) })
	if len(lost) == 0 {
		return ""
	}
	return fmt.Sprintf("writes %s, which no later game sees: in its %s, put what it learns under state, and the rest under exclude", s.list(lost), language.SettingsFile)
}
