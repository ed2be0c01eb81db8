package program

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// sortOutWritten marks the files that are as some bot left them, and those that
// take this process's own output.
func (p *Program) sortOutWritten() {
	var streams []os.FileInfo
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && info.Mode().IsRegular() {
			streams = append(streams, info)
		}
	}
	for path, f := range p.snapshot.Files {
		if note := p.storage.Written(path); note != "" && (note == f.Hash || note == anyContent) {
			p.markWritten(path)
		}
		for _, stream := range streams {
			if info, err := os.Stat(path); err == nil && os.SameFile(info, stream) {
				p.markWritten(path)
			}
		}
	}
}

// markWritten reports whether the mark is new. The main file always counts, or an
// edit to a bot that rewrites itself would go unseen.
func (p *Program) markWritten(path string) bool {
	if p.written[path] || p.source.main != "" && path == p.absolute(p.source.main) || path == paths.Real(p.source.path) {
		return false
	}
	p.written[path] = true
	return true
}

// sawWritten is like markWritten, for a file that this very bot has written.
func (p *Program) sawWritten(f snapshot.File) bool {
	if _, known := p.shared[f.Path]; !known && !language.IsCode(f.Path) && !isProduct(f) {
		p.shared[f.Path] = snapshot.Stamp{}
	}
	return p.markWritten(f.Path)
}

// isProduct reports whether a written file is what a bot builds of itself as it
// starts. That stays in the copy: beside the originals it would pass for a build of
// their newer sources, and theirs for a build of the copy's.
func isProduct(f snapshot.File) bool {
	objects := []string{".o", ".obj", ".a", ".so", ".dll", ".dylib", ".exe", ".class", ".jar", ".pyc", ".rlib"}
	return f.Executable && (isBinary(f.Content) || hasShebang(f.Content)) || slices.Contains(objects, filepath.Ext(f.Path))
}

// share lets the bot write straight to the originals of the files that it is known
// to write, as it would without a copy. No game may be in progress.
func (p *Program) share() error {
	for path := range p.shared {
		// A link to nothing defeats an exclusive create, so it needs a reason.
		useful := paths.IsFile(path) || p.workspace.sharesFolder(&p.source)
		if p.written[path] && useful {
			if err := p.stage.Share(path); err != nil {
				return err
			}
		}
	}
	return nil
}

// claimWrittenThrough marks the files, behind links that the bot has followed, that
// changed while it ran. Code is likelier to have been edited.
func (p *Program) claimWrittenThrough(followed []string, began time.Time) {
	now := time.Now().UnixNano()
	for path, f := range p.snapshot.Files {
		if began.UnixNano() < f.Modified && f.Modified <= now && paths.WithinAny(path, followed) && !language.IsCode(path) {
			p.sawWritten(f)
			p.storage.NoteWritten(path, f.Hash)
		}
	}
}

// deliver carries what the bot has written to the originals. It first records
// that the bot wrote them, so that no interruption can make them look like edits.
func (p *Program) deliver() error {
	if p.courier == nil {
		return nil
	}
	// However much a bot writes, this takes a small share of the time.
	const restFactor = 100
	began := time.Now()
	defer func() { p.nextCourier = time.Now().Add(restFactor * time.Since(began)) }()

	files, err := p.stage.Written()
	if err != nil {
		return err
	}
	news := false
	for _, f := range files {
		news = p.sawWritten(f) || news
	}
	if news {
		if err := p.updateRecord(); err != nil {
			return err
		}
	}
	moved := !paths.Exists(p.source.root)
	for _, f := range files {
		// A log must not bring a folder back.
		if isProduct(f) || moved && paths.Within(f.Path, p.source.root) {
			p.courier.Skip(f)
			continue
		}
		if err := p.courier.Deliver(f); err != nil {
			return fmt.Errorf("%s: %w", p.source.name, err)
		}
		if !p.courier.Owns(f.Path) { // an author has edited it
			delete(p.shared, f.Path)
		} else if _, isShared := p.shared[f.Path]; !isShared {
			p.storage.NoteWritten(f.Path, snapshot.HashFile(f.Path))
		}
	}
	for path, noted := range p.shared {
		if stamp := snapshot.StampAt(path); stamp != noted && p.written[path] {
			p.shared[path] = stamp
			p.storage.NoteWritten(path, snapshot.HashFile(path))
		}
	}
	if p.playing > 0 {
		return nil
	}
	return p.share()
}

// guard returns the courier's guard, which protects the version's own files.
func (p *Program) guard() func(path string) (snapshot.Stamp, bool) {
	knownOutputs := maps.Clone(p.written)
	return func(path string) (snapshot.Stamp, bool) {
		f, inVersion := p.snapshot.Files[path]
		return f.Stamp, inVersion && !knownOutputs[path]
	}
}

// deliverLast is for a program that will play no more.
func (p *Program) deliverLast() error {
	if p.storage == nil || p.storage.Check() != nil {
		return nil
	}
	return errors.Join(p.deliver(), p.claimNewOriginals())
}

// claimNewOriginals takes for the bot's the files that have appeared in a root
// which it reaches directly. Nothing shows who wrote those.
func (p *Program) claimNewOriginals() error {
	if p.snapshot == nil || !p.readsOriginals() {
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
