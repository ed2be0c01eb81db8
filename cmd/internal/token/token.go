// Package token keeps the secrets with which people sign in to a folder's website. The
// folder has only their hashes; docs/formats.md describes the file.
package token

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/planetwars/planetwars/cmd/internal/safefile"
)

const (
	tokensFile = "tokens.json"
	lockFile   = "tokens.lock"

	formatName    = "planetwars-tokens"
	formatVersion = 1

	// prefix lets people, and scanners for secrets, tell what a token is.
	prefix = "pw_"
)

// A Holder is whom a token speaks for. The zero Holder is a visitor, who has none.
type Holder struct {
	Entrant   string `json:"entrant,omitempty"`
	Organiser bool   `json:"organiser,omitempty"`
}

// A Ring is a folder's tokens, one at most for each holder.
type Ring struct {
	entries []entry
}

type entry struct {
	Holder
	Hash string `json:"sha256"`
}

type storedRing struct {
	Format  string  `json:"format"`
	Version int     `json:"version"`
	Tokens  []entry `json:"tokens"`
}

// hashOf needs no salt or stretching, as a token is 130 random bits.
func hashOf(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// Has reports whether a holder has a token.
func (r *Ring) Has(h Holder) bool {
	return slices.ContainsFunc(r.entries, func(e entry) bool { return e.Holder == h })
}

// Issue returns a new token, which replaces any that the holder had.
func (r *Ring) Issue(h Holder) string {
	token := prefix + rand.Text()
	r.Revoke(h)
	r.entries = append(r.entries, entry{h, hashOf(token)})
	return token
}

// Revoke takes away a holder's token, if there is one.
func (r *Ring) Revoke(h Holder) {
	r.entries = slices.DeleteFunc(r.entries, func(e entry) bool { return e.Holder == h })
}

// Entrants returns those who have a token in a folder. They may not have entered yet.
func Entrants(dir string) (names []string, err error) {
	ring, err := read(dir)
	if err != nil {
		return nil, err
	}
	for _, e := range ring.entries {
		if !e.Organiser {
			names = append(names, e.Entrant)
		}
	}
	return names, nil
}

// Edit changes a folder's tokens, while no other process can. It saves nothing if edit fails.
func Edit(ctx context.Context, dir string, edit func(*Ring) error) error {
	unlock, err := safefile.Lock(ctx, filepath.Join(dir, lockFile))
	if err != nil {
		return err
	}
	defer unlock() //nolint:errcheck // the lock ends with the process anyway
	ring, err := read(dir)
	if err != nil {
		return err
	}
	if err := edit(ring); err != nil {
		return err
	}
	data, err := json.MarshalIndent(storedRing{formatName, formatVersion, append([]entry{}, ring.entries...)}, "", "  ")
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(dir, tokensFile), append(data, '\n'), 0o600)
}

func read(dir string) (*Ring, error) {
	path := filepath.Join(dir, tokensFile)
	data, err := readIfThere(path)
	if err != nil {
		return nil, err
	}
	return decode(path, data)
}

// readIfThere returns nil only for a file that is not there.
func readIfThere(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

func decode(path string, data []byte) (*Ring, error) {
	if data == nil {
		return new(Ring), nil
	}
	var stored storedRing
	err := json.Unmarshal(data, &stored)
	switch {
	case stored.Version > formatVersion:
		return nil, fmt.Errorf("%s has version %d and this release reads up to %d: upgrade planetwars", path, stored.Version, formatVersion)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	case stored.Format != formatName || stored.Version < 1:
		return nil, fmt.Errorf("%s is damaged: it does not describe tokens", path)
	case slices.ContainsFunc(stored.Tokens, func(e entry) bool { return e.Organiser == (e.Entrant != "") }):
		return nil, fmt.Errorf("%s is damaged: a token must be either an entrant's or the organiser's", path)
	}
	return &Ring{stored.Tokens}, nil
}

// ErrUnknown is for a token that was never issued, or has been revoked or replaced.
var ErrUnknown = errors.New("the token is wrong, or has been revoked")

// A Checker tells whose a token is. It is safe for concurrent use.
type Checker struct {
	Dir string

	mu   sync.Mutex
	data []byte // of the file, when ring was decoded
	ring *Ring
}

// Check reads the folder's tokens each time, so that a revocation holds at once.
func (c *Checker) Check(token string) (Holder, error) {
	ring, err := c.current()
	if err != nil {
		return Holder{}, err
	}
	hash := []byte(hashOf(token))
	for _, e := range ring.entries {
		if subtle.ConstantTimeCompare(hash, []byte(e.Hash)) == 1 {
			return e.Holder, nil
		}
	}
	return Holder{}, ErrUnknown
}

func (c *Checker) current() (*Ring, error) {
	path := filepath.Join(c.Dir, tokensFile)
	data, err := readIfThere(path)
	if data == nil && err == nil {
		_, err = os.Stat(c.Dir) // a folder that has been moved has revoked nothing
	}
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(data) > 0 && bytes.Equal(data, c.data) {
		return c.ring, nil
	}
	ring, err := decode(path, data)
	if err != nil {
		return nil, err
	}
	c.data, c.ring = data, ring
	return ring, nil
}
