package program

import (
	"errors"
	"fmt"
	"slices"

	"github.com/planetwars/planetwars/tournament/program/internal/cache"
)

var errClosed = errors.New("the bot's copies have been removed")

// Close delivers the last of what the bot wrote, and removes its copies without
// waiting for the workspace to close. A game that ends afterwards is an error, and
// no forfeit. Further calls do nothing.
func (p *Program) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil
	}
	err := p.deliverLast()
	p.closed = true
	p.courier = nil
	p.unconfirmed = fmt.Errorf("%s: %w", p.source.name, errClosed)
	p.workspace.forget(p)
	p.release()
	return err
}

// release gives up all that the program has on disk.
func (p *Program) release() {
	if p.storage == nil {
		return
	}
	if p.built != nil {
		p.storage.Release(p.built.dir)
	}
	p.contents.Release()
	for _, dir := range p.scratches {
		_ = cache.RemoveAll(dir) // or else it goes with the workspace
	}
}

func (w *Workspace) forget(p *Program) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.programs = slices.DeleteFunc(w.programs, func(other *Program) bool { return other == p })
}
