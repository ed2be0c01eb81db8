package program

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/referee"
)

// A Program is one version of a bot, ready to play until it or its [Workspace]
// is closed. It is safe for concurrent use.
type Program struct {
	source    Source
	workspace *Workspace
	storage   *storage        // nil if the bot needs neither a build nor a copy
	contents  *snapshot.Store // of its snapshots; nil if storage is

	recipe    *language.Project
	plan      language.Plan
	reached   []string // what compilers have read outside the root
	built     *built   // nil without a build
	builtNote string   // how it came to be built, if that may surprise

	command process.Command
	tools   []string // the installed programs that the command starts

	start  *record // the version as it was when prepared
	digest string
	// fixed holds hashes of the files that count in the version but stay where
	// they are: installed programs, and what a build read by an absolute path.
	fixed map[string]string

	mu sync.Mutex // guards what follows, once the program is prepared

	scratches []string // the folders that go when it is closed
	closed    bool
	parcel    *Parcel // nil until it is asked for

	snapshot  *snapshot.Snapshot // nil for a live bot that plays in place
	written   map[string]bool    // the files that a bot, and not an author, writes
	late      map[string]bool    // the files that it first used after its digest was taken
	read      map[string]bool    // the files that it read in its rehearsal
	adoptions int                // times that it has gained late files
	kept      Kept
	keptIn    string // kept's folder, if it has been kept

	stage       *snapshot.Stage // nil in the sandbox, which has a copy for each game
	playing     int             // games in progress
	courier     *snapshot.Courier
	nextCourier time.Time
	shared      map[string]snapshot.Stamp // the originals that it may write directly, as last noted

	usesRoot    bool                      // it names its own folder, so a copy does not confine it
	watched     map[string]snapshot.Stamp // the originals that it may read
	unconfirmed error                     // why no further game can be trusted
}

// Player returns the program as a player, under a name.
func (p *Program) Player(name string) referee.Player {
	player := referee.Player{Name: name, Command: p.command, Params: p.source.params, Reword: p.originalPaths(p.stage)}
	if !p.workspace.live || p.source.checkout != nil {
		player.Watch = p.watch
	}
	return player
}

// TrialPlayer is like [Program.Player], for games that do not count: a bot that is
// known to write files, as a learner does, plays from a copy that is thrown away.
func (p *Program) TrialPlayer(ctx context.Context, name string) (referee.Player, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stage == nil || len(p.written) == 0 {
		return referee.Player{Name: name, Command: p.command, Params: p.source.params, Reword: p.originalPaths(p.stage)}, nil
	}
	stage, err := p.newStage(p.playable(), p.layout())
	if err != nil {
		return referee.Player{}, err
	}
	command, err := p.commandAt(ctx, stage.Path)
	return referee.Player{Name: name, Command: command, Params: p.source.params, Reword: p.originalPaths(stage)}, err
}

// Digest identifies the version, wherever it is kept and whatever it is called.
// It is "" under [Options.Live], unless the bot is from a [Revision].
func (p *Program) Digest() string { return p.digest }

// Fingerprint is like [Program.Digest], but is the same only for programs that are
// [Program.Identical].
func (p *Program) Fingerprint() string {
	if p.digest == "" {
		return ""
	}
	return p.start.fingerprint()
}

// Identical reports whether two programs started from the very same files. Those
// with one digest may still differ in the files that they write.
func (p *Program) Identical(other *Program) bool {
	return p.digest != "" && p.digest == other.digest && p.start.hasSameFiles(other.start)
}

// Source returns what the program was made from.
func (p *Program) Source() *Source { return &p.source }

// String says what plays, as in "MyBot.cc, built with g++".
func (p *Program) String() string {
	s := &p.source
	what := s.main
	switch {
	case what == "":
		what = "the command " + quote(texts(s.command))
	case p.built != nil:
		what += ", built with " + p.built.Compiler
	case len(p.plan.Run) > 1:
		what += ", run by " + filepath.Base(p.plan.Run[0])
	}
	return what + p.builtNote
}

// BuildOutput returns what the compiler said in the build that succeeded, such as
// warnings, less the middle if that was long.
func (p *Program) BuildOutput() string {
	if p.built == nil {
		return ""
	}
	return p.built.Output
}

// Notes returns, a sentence each, what a person who named the bot might not
// expect: which of several files plays, and what else is part of the version.
func (p *Program) Notes() (notes []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.source.rivals || p.builtNote != "" {
		notes = append(notes, "is "+p.String())
	}
	if lacks := p.describeLacking(); lacks != "" {
		notes = append(notes, lacks)
	}
	if c := p.source.checkout; c != nil && c.hasTodaysModules {
		notes = append(notes, "uses today's "+nodeModules+", as the commit has none")
	}
	if p.snapshot == nil || p.workspace.live || p.source.detached {
		return notes
	}
	var outside []string
	for _, f := range p.snapshot.Sorted() {
		if !paths.Within(f.Path, p.source.root) && !p.written[f.Path] {
			outside = append(outside, p.relative(f.Path))
		}
	}
	if len(outside) > 0 {
		const mostListed = 3
		notes = append(notes, "also uses "+paths.List(outside, mostListed))
	}
	if p.usesRoot {
		notes = append(notes, "names its own folder, so it cannot play from a copy: an edit will stop the run")
	} else if p.staysPut() {
		notes = append(notes, "is started by its project's tool, so it does not play from a copy: an edit will stop the run")
	}
	return notes
}

// Uncounted returns the files that the bot has come to read, outside its root,
// since its digest was taken. Another machine cannot know of them.
func (p *Program) Uncounted() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.source.kept != nil { // which has them all
		return nil
	}
	if len(p.late) > 0 {
		_ = p.deliver() // to learn which of them it writes; the next delivery reports a failure
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.late)), func(path string) bool { return p.written[path] })
}

func (p *Program) relative(path string) string { return paths.Relative(path, p.source.root) }

func (p *Program) absolute(name string) string {
	return paths.Absolute(filepath.FromSlash(name), p.source.root)
}
