package program

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/sandbox"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/secret"
)

// A player is a way to start a build for a game: in place, from a copy or in the sandbox.
type player interface {
	lease(memory) (referee.Lease, error)
}

// leaseAt returns the lease of a bot whose files are in a mirror, or where they lie if that is "".
func (b *build) leaseAt(mirror snapshot.Mirror) referee.Lease {
	pairs, place := secret.Replacements(texts(b.words())), unmoved
	if mirror != "" {
		place = mirror.Path
	}
	for alias := range slices.Chunk(b.aliases, 2) {
		pairs = append(pairs, place(alias[0]), alias[1])
	}
	if mirror != "" {
		pairs = append(pairs, string(mirror), "")
	}
	return referee.Lease{Command: b.commandAt(place), Reword: strings.NewReplacer(pairs...), Release: func() error { return nil }}
}

// An inPlace player is the same for every game, and keeps what it writes.
type inPlace referee.Lease

func (p inPlace) lease(memory) (referee.Lease, error) { return referee.Lease(p), nil }

// inPlace returns a player that runs where the bot lies. What a build has made among the sources
// is in a copy, so the bot runs there unless its command names all of that.
func (b *build) inPlace(scratch *scratch) (player, error) {
	if b.products == nil {
		return inPlace(b.leaseAt("")), nil
	}
	stage, err := scratch.copy(b.files, b.root, b.dir)
	if err != nil {
		return nil, err
	}
	links := stage.Neighbours(b.home.top)
	for _, name := range b.contents.(*declaration).exclude { // One may be a log that is yet to be written.
		if !strings.ContainsAny(name, "*?[") && !paths.Exists(b.absolute(name)) {
			links = append(links, b.absolute(name))
		}
	}
	_ = stage.Link(links) // Windows may make no links

	lease := b.leaseAt(stage.Mirror)
	words := parseWords(lease.Command.Args, lease.Command.Dir, "")
	var unnamed bool
	for _, f := range b.products {
		isLeftover := slices.Contains([]string{".o", ".obj", ".a", ".d", ".hi"}, filepath.Ext(f.Path))
		unnamed = unnamed || !isLeftover && !paths.WithinAny(stage.Path(f.Path), namedPaths(words))
	}
	if unnamed && b.isScripted() {
		b.notes = append(b.notes, "plays from a copy that has what its build made, so it keeps only those of its writes that it lists under exclude")
		return inPlace(lease), nil
	}
	for i, w := range words {
		for j, part := range w {
			w[j].Direct = slices.ContainsFunc(b.products, func(f snapshot.File) bool { return paths.Within(stage.Path(f.Path), part.Path) })
		}
		lease.Command.Args[i] = w.render(unmoved)
	}
	lease.Command.Dir, lease.Command.Env[0] = b.dir, "PWD="+b.dir
	return inPlace(lease), nil
}

// copies gives each game in progress a copy of its own, and uses that again for a later one.
type copies struct {
	*build
	scratch *scratch

	mu   sync.Mutex
	idle []*snapshot.Copy
}

// take returns a copy that is as the snapshot was.
func (c *copies) take() (*snapshot.Copy, error) {
	c.mu.Lock()
	if len(c.idle) == 0 {
		c.mu.Unlock()
		return c.scratch.copy(c.files, c.root, c.dir)
	}
	stage := c.idle[len(c.idle)-1]
	c.idle = c.idle[:len(c.idle)-1]
	c.mu.Unlock()
	if stage.Reset() != nil { // A virus scanner may have a file open.
		return c.take()
	}
	return stage, nil
}

func (c *copies) giveBack(stage *snapshot.Copy) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.idle = append(c.idle, stage)
}

func (c *copies) lease(m memory) (referee.Lease, error) {
	stage, err := c.take()
	if err != nil {
		return referee.Lease{}, err
	}
	lease := c.leaseAt(stage.Mirror)
	lease.IsIntact = func() bool { return stage.Changed() == nil }
	lease.Release = func() error {
		defer c.giveBack(stage)
		if c.state == nil {
			return nil
		}
		root, err := os.OpenRoot(stage.Path(c.root))
		if err != nil {
			return nil // The bot has removed its folder, and so learnt nothing.
		}
		defer root.Close()
		return m.save(root, snapshot.MaxBytes)
	}
	return lease, m.load(stage.Path(c.root))
}

// A sandboxed player gets a private copy of its stage in each game.
type sandboxed struct {
	*build
	stage *snapshot.Copy
	base  referee.Lease // It is all that its games have in common.
}

// maxConfinedState bounds what one game in the sandbox can leave on the disk.
const maxConfinedState = 256 << 20

func (s *sandboxed) lease(m memory) (referee.Lease, error) {
	lease := s.base
	if s.state == nil {
		return lease, nil
	}
	var inside *os.Root // It outlasts the sandbox.
	lease.OnReply = func(pid int) {
		if inside == nil {
			inside = sandbox.Reach(pid, s.root)
		}
	}
	lease.Release = func() error {
		if inside == nil {
			return nil
		}
		defer inside.Close()
		if err := m.save(inside, maxConfinedState); archive.IsMachineFault(err) { // Any other is the bot's loss.
			return err
		}
		return nil
	}
	if err := s.stage.Reset(); err != nil {
		return lease, err
	}
	return lease, m.load(s.stage.Path(s.root))
}
