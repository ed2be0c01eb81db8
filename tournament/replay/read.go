package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/planetwars/planetwars/engine/protocol"
)

var (
	errTruncated = errors.New("the replay is cut short")
	errNotReplay = errors.New("not a planetwars replay")
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Read reads and verifies a replay of this or any earlier version, plain or
// compressed with gzip. It stops as soon as the replay is over one of the limits
// in docs/game.md.
func Read(r io.Reader) (*Replay, error) {
	text := newSource(r)
	start := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(start)
	start.Reset()
	_, _ = start.ReadFrom(io.LimitReader(text, maxUsualSize)) // The source repeats any error.
	rest, turns := cutTurns(start.Bytes())
	d := newDecoder(io.MultiReader(bytes.NewReader(rest), text), turns)
	err := d.readFile()
	if errors.Is(err, errLimit) {
		return nil, explainLimit(err, d.kind)
	}
	// Damaged gzip looks like bad JSON until its checksum is read.
	if _, err := io.Copy(io.Discard, text); err != nil {
		return nil, explainReadError(err)
	}
	if err != nil {
		return nil, explainSyntaxError(err, text.named)
	}
	if err := d.kind.check(); err != nil {
		return nil, err
	}
	replay, err := assemble(d)
	if err != nil && !errors.Is(err, errLimit) {
		return nil, corrupt(err)
	}
	return replay, err
}

// assemble returns the verified replay that d has read.
func assemble(d *decoder) (*Replay, error) {
	if d.flaw != nil {
		return nil, d.flaw
	}
	start, err := protocol.Parse([]byte(d.mapText))
	if err != nil {
		return nil, fmt.Errorf("its map: %w", err)
	}
	r := &Replay{Start: start, Rules: d.rules, Seed: d.seed, Turns: d.turns, Result: d.result.Result}
	r.Result.Faults = append([]Fault{}, d.result.Faults...)
	if err := r.Verify(); err != nil {
		return nil, err
	}
	return r, nil
}

// check looks only at the format and version, which every version keeps.
func (k fileKind) check() error {
	switch {
	case k.Format != formatName || k.Version < 1:
		return errNotReplay
	case k.Version > formatVersion:
		return fmt.Errorf("the replay has version %d and this release reads up to %d: upgrade planetwars", k.Version, formatVersion)
	}
	return nil
}

// explainLimit prefers the advice to upgrade, as a newer version may have other limits.
func explainLimit(err error, kind fileKind) error {
	if kind.Format == formatName && kind.Version > formatVersion {
		return kind.check()
	}
	return err
}

func explainReadError(err error) error {
	switch {
	case errors.Is(err, errLimit):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errTruncated
	}
	return fmt.Errorf("the replay cannot be read: %w", err)
}

// explainSyntaxError takes text that names the format anywhere for a damaged replay.
func explainSyntaxError(err error, namesFormat bool) error {
	switch {
	case errors.Is(err, errEmpty):
		return err
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errTruncated
	case namesFormat:
		return corrupt(err)
	}
	return errNotReplay
}

func corrupt(err error) error { return fmt.Errorf("the replay is corrupt: %w", err) }

// ReadFile is like [Read] for a file, which any error names.
func ReadFile(path string) (*Replay, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := Read(file)
	if _, namesFile := errors.AsType[*fs.PathError](err); err != nil && !namesFile {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, err
}
