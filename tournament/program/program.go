package program

import (
	"cmp"
	"fmt"
	"path/filepath"
	"sync/atomic"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/referee"
)

// A Program is one version of a bot, ready to play until it or its [Workspace]
// is closed. It is safe for concurrent use.
type Program struct {
	source    *Source
	workspace *Workspace
	scratch   *scratch
	parcel    func() *Parcel
	ownState  func() (dir string, err error) // It is for a learner whose run has no folder.

	site   *site
	files  *snapshot.Snapshot // They are nil for a bot that plays in place.
	record *record            // So is this.
	build  *build
	player player
	reuse  referee.Reuse

	rehearsed atomic.Pointer[rehearsal] // It is nil until one has succeeded.
}

// Player returns the program as a player, under a name. Each of its games starts from the
// version's own files, even if it [Program.Learns].
func (p *Program) Player(name string) referee.Player { return p.playerWith(name, noMemory{}) }

func (p *Program) playerWith(name string, m memory) referee.Player {
	return referee.Player{Name: name, Params: p.source.params, Reuse: p.reuse, Lease: func() (referee.Lease, error) {
		if err := p.check(); err != nil {
			return referee.Lease{}, err
		}
		lease, err := p.player.lease(m)
		release, isIntact := lease.Release, lease.IsIntact
		lease.IsIntact = func() bool { return isIntact != nil && isIntact() && p.check() == nil }
		lease.Release = func() error {
			err := release()
			return cmp.Or(p.check(), err)
		}
		return lease, err
	}}
}

// check fails once the bot's games may no longer be those of its version.
func (p *Program) check() error {
	for path, stamp := range p.build.installed {
		if p.record != nil && snapshot.StampAt(path) != stamp {
			return fmt.Errorf("%s changed during the run, and %s uses the original, not a copy; the game was not recorded", path, p.source.name)
		}
	}
	return p.scratch.check()
}

// Digest identifies the version, wherever it is kept and whatever it is called.
// It is "" for a bot that plays in place.
func (p *Program) Digest() string {
	if p.record == nil {
		return ""
	}
	return p.record.Digest
}

// Source returns what the program was made from.
func (p *Program) Source() *Source { return p.source }

// Untrusted reports whether the bot is taken for other people's code.
func (p *Program) Untrusted() bool { return p.site.untrusted }

// Sandboxed reports whether the bot plays in the sandbox.
func (p *Program) Sandboxed() bool {
	_, is := p.player.(*sandboxed)
	return is
}

// String says what plays, as in "MyBot.cc, built with g++".
func (p *Program) String() string {
	b := p.build
	switch {
	case p.site.main == "":
		return "the command " + quote(texts(p.site.command))
	case b.compiler != "":
		return p.site.main + ", built with " + b.compiler + b.note
	case len(b.run) > 1:
		return p.site.main + ", run by " + filepath.Base(b.run[0]) + b.note
	}
	return p.site.main + b.note
}

// BuildOutput returns what the compiler said in the build that succeeded, such as
// warnings, less the middle if that was long.
func (p *Program) BuildOutput() string { return p.build.output }

// Notes returns, a sentence each, what a person who named the bot might not
// expect: which of several files plays, and what else is part of the version.
func (p *Program) Notes() (notes []string) {
	s := p.site
	if s.chosen || p.build.note != "" {
		notes = append(notes, "is "+p.String())
	}
	notes = append(notes, s.notes...)
	if p.record != nil && p.Learns() {
		notes = append(notes, "learns, so its games are played one at a time")
	}
	if p.record == nil || s.home == nil {
		return notes
	}
	var outside []string
	for _, f := range p.files.Sorted() {
		if !paths.Within(f.Path, s.root) {
			outside = append(outside, f.Path)
		}
	}
	if outside != nil {
		notes = append(notes, "also uses "+s.list(outside))
	}
	return notes
}

// Close removes the program's copies without waiting for the workspace to close. A game that
// ends afterwards is an error, and no forfeit. Further calls do nothing.
func (p *Program) Close() { p.scratch.release() }
