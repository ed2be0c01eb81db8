package course

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Cache reads a folder's ledger again only when that may have changed. It is safe for
// concurrent use.
type Cache struct {
	Dir string

	mu     sync.Mutex
	stamps []fs.FileInfo
	ledger *Ledger

	tokensFile []byte // The map byHash was made from this.
	byHash     map[string]storedToken
}

// Read returns the same ledger until something changes. With an error, it returns the last
// that it could read, if any.
func (c *Cache) Read() (*Ledger, error) {
	var stamps []fs.FileInfo
	for _, name := range []rundir.File{rundir.StudentsFile, rundir.TokensFile, rundir.ManifestFile} {
		info, _ := os.Stat(name.In(c.Dir)) // Reading reports what matters.
		stamps = append(stamps, info)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if slices.EqualFunc(stamps, c.stamps, isUnchanged) {
		return c.ledger, nil
	}
	l, err := Read(c.Dir)
	if err == nil {
		c.stamps, c.ledger = stamps, l
	}
	return c.ledger, err
}

func isUnchanged(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// Check tells whose a token is. It reads the folder's each time, so that a revocation holds at once.
func (c *Cache) Check(token string) (Holder, error) {
	tokens, err := c.tokensByHash()
	if err != nil {
		return Holder{}, err
	}
	t, found := tokens[hashOf(token)] // The lookup's timing tells only of the hash.
	if !found {
		return Holder{}, ErrUnknownToken
	} else if t.Organiser {
		return Holder{Organiser: true}, nil
	}
	l, err := c.Read()
	if l != nil && l.holder(t) != nil {
		return Holder{Entrant: l.entrantOf[l.holder(t)].Name}, nil
	}
	return Holder{}, cmp.Or(err, ErrUnknownToken)
}

func (c *Cache) tokensByHash() (map[string]storedToken, error) {
	data, _ := os.ReadFile(rundir.TokensFile.In(c.Dir)) // Reading the ring reports a failure.
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(data) > 0 && bytes.Equal(data, c.tokensFile) {
		return c.byHash, nil
	}
	r, err := readRing(c.Dir)
	if err == nil {
		_, err = os.Stat(c.Dir) // A folder that has been moved has revoked nothing.
	}
	if err != nil {
		return nil, err
	}
	c.tokensFile, c.byHash = data, map[string]storedToken{}
	for _, t := range r.Tokens {
		c.byHash[t.Hash] = t
	}
	return c.byHash, nil
}
