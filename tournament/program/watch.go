package program

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/referee"
)

// watch is the program's [referee.Player.Watch].
func (p *Program) watch() (verify func() error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	adoptions := p.adoptions
	return func() error {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.unconfirmed == nil {
			p.unconfirmed = p.afterGame()
		}
		switch {
		case p.unconfirmed != nil:
			return p.unconfirmed
		case p.adoptions != adoptions:
			return fmt.Errorf("%s used a file that had not been copied: %w", p.source.name, referee.ErrPlayAgain)
		}
		return nil
	}
}

func (p *Program) afterGame() error {
	if err := p.storage.Check(); err != nil {
		return err
	}
	var changed []string
	for _, path := range slices.Sorted(maps.Keys(p.watched)) {
		if !p.written[path] && snapshot.StampAt(path) != p.watched[path] {
			changed = append(changed, path)
		}
	}
	if changed != nil {
		return fmt.Errorf("%s changed during the run, and %s uses the original, not a copy; the game was not recorded",
			strings.Join(changed, ", "), p.source.name)
	}
	if p.stage == nil {
		return nil
	}
	if err := p.adopt(p.stage.Followed()); err != nil {
		return fmt.Errorf("%s: %w", p.source.name, err)
	}
	if time.Now().Before(p.nextCourier) {
		return nil
	}
	return p.deliver()
}

// adopt copies originals that the bot has turned out to use, so that no later game
// sees an edit. The games that may have read the originals are played again.
func (p *Program) adopt(originals []string) error {
	if len(originals) == 0 {
		return nil
	}
	before := p.snapshot.Clone()
	for _, path := range originals {
		if !paths.Exists(path) {
			continue
		}
		if err := snapshot.CheckRoot(paths.Real(path)); err != nil {
			return err
		}
		if err := p.snapshot.Add(context.Background(), path); err != nil {
			return err
		}
	}
	for _, f := range p.snapshot.Sorted() {
		if before.Has(f.Path) {
			continue
		}
		p.late[f.Path] = true
		if err := p.stage.Put(f); err != nil {
			return err
		}
	}
	p.adoptions++
	p.sortOutWritten()
	return p.updateRecord()
}

// deliver carries what the bot has written to the originals. It first records
// that the bot wrote them, so that no interruption can make them look like edits.
func (p *Program) deliver() error {
	if p.courier == nil {
		return nil
	}
	// However much a bot writes, this takes a small share of the time.
	const share = 20
	began := time.Now()
	defer func() { p.nextCourier = time.Now().Add(share * time.Since(began)) }()

	files, err := p.stage.Written()
	if err != nil {
		return err
	}
	news := false
	for _, f := range files {
		news = p.markWritten(f.Path) || news
	}
	if news {
		if err := p.updateRecord(); err != nil {
			return err
		}
	}
	for _, f := range files {
		if err := p.courier.Deliver(f); err != nil {
			return fmt.Errorf("%s: %w", p.source.name, err)
		}
		hash := f.Hash
		if snapshot.StampAt(f.Path).Size != f.Size { // other bots write there too
			hash = snapshot.HashFile(f.Path)
		}
		if p.courier.Owns(f.Path) {
			p.storage.NoteWritten(f.Path, hash)
		}
	}
	return nil
}

// guard returns the [snapshot.Courier.Guard] that protects the version's own files.
func (p *Program) guard() func(path string) (snapshot.Stamp, bool) {
	knownOutputs := maps.Clone(p.written)
	return func(path string) (snapshot.Stamp, bool) {
		f, inVersion := p.snapshot.Files[path]
		return f.Stamp, inVersion && !knownOutputs[path]
	}
}

func (p *Program) close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.storage == nil || p.storage.Check() != nil {
		return nil
	}
	return errors.Join(p.deliver(), p.claimNewOriginals())
}

// claimNewOriginals takes for the bot's the files that have appeared in a root
// which it reaches directly. Nothing shows who wrote those.
func (p *Program) claimNewOriginals() error {
	if !p.usesRoot {
		return nil
	}
	listing, _ := snapshot.List(context.Background(), p.source.root, p.rules()) // a root that is gone has none
	for _, f := range listing.Files {
		if !p.snapshot.Has(f.Path) {
			p.markWritten(f.Path)
		}
	}
	return p.updateRecord()
}
