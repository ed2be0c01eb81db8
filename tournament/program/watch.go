package program

import (
	"context"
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
	adoptions, began := p.adoptions, time.Now()
	p.playing++
	return func() error {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.playing--
		if p.unconfirmed == nil {
			p.unconfirmed = p.afterGame(began)
		}
		switch {
		case p.unconfirmed != nil:
			return p.unconfirmed
		case p.adoptions != adoptions && !p.workspace.live:
			return fmt.Errorf("%s used a file that had not been copied: %w", p.source.name, referee.ErrPlayAgain)
		}
		return nil
	}
}

func (p *Program) afterGame(began time.Time) error {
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
	if err := p.adopt(p.stage.Followed(), began); err != nil {
		return fmt.Errorf("%s: %w", p.source.name, err)
	}
	if err := p.refuseSpellers(); err != nil {
		return fmt.Errorf("%s: %w", p.source.name, err)
	}
	if time.Now().Before(p.nextCourier) {
		return nil
	}
	return p.deliver()
}

// adopt copies originals that the bot has turned out to use, so that no later game
// sees an edit. The games that may have read the originals are played again.
func (p *Program) adopt(originals []string, gameBegan time.Time) error {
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
	p.claimWrittenThrough(originals, gameBegan)
	p.sortOutWritten()
	if err := p.checkRevision(); err != nil {
		return err
	}
	return p.updateRecord()
}
