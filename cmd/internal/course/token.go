package course

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// The tokens have a file of their own, so that deleting it revokes them all.
var tokensFormat = rundir.Format{Name: "planetwars-tokens", Version: 2}

// A ring is a folder's tokens.
type ring struct {
	rundir.Format
	Tokens []storedToken `json:"tokens"`
}

// A storedToken is the organiser's, or an identity's. One without a hash has been revoked.
type storedToken struct {
	Organiser bool   `json:"organiser,omitempty"`
	Identity  string `json:"identity,omitempty"`
	Entrant   string `json:"entrant,omitempty"` // In version 1 it is the identity's name.
	Hash      string `json:"sha256,omitempty"`
	Salt      string `json:"salt,omitempty"`
}

func readRing(dir string) (*ring, error) {
	path, r := rundir.TokensFile.In(dir), &ring{Tokens: []storedToken{}}
	data, version, err := readFile(path, tokensFormat)
	if err != nil {
		return nil, err
	} else if version == 0 {
		return r, nil
	}
	if err := json.Unmarshal(data, r); err != nil {
		return nil, damaged(path, err)
	}
	if slices.ContainsFunc(r.Tokens, func(t storedToken) bool { return t.Organiser == (t.Identity+t.Entrant != "") }) {
		return nil, damaged(path, errors.New("a token must be either an entrant's or the organiser's"))
	}
	return r, nil
}

func (r *ring) save(dir string) error {
	r.Format = tokensFormat
	return safefile.WriteJSON(rundir.TokensFile.In(dir), r, 0o600)
}

// holder returns nil for the organiser's token.
func (l *Ledger) holder(t storedToken) *identity {
	if t.Entrant != "" {
		return l.byName[t.Entrant]
	}
	return l.byID[t.Identity]
}

// hashOf needs no stretching, as a token is 130 random bits.
func hashOf(token string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(token))) }

// A Key makes tokens, and can make them again from what their folder keeps. It is the
// organiser's own, so a folder or a copy of it gives no token away.
type Key []byte

// UserKey returns the key in the user's settings, which it makes if need be. If that fails, it
// returns one that is stored nowhere, with the error.
func UserKey() (Key, error) {
	fresh := Key(rand.Text())
	settings, err := os.UserConfigDir()
	if err != nil {
		return fresh, err
	}
	path := filepath.Join(settings, "planetwars", "token.key")
	if stored, err := os.ReadFile(path); err == nil && len(stored) >= len(fresh) {
		return stored, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fresh, err
	}
	return fresh, safefile.Write(path, fresh, 0o600)
}

// token has a prefix by which people, and scanners for secrets, can tell what it is.
func (k Key) token(salt string) string {
	const prefix, length = "pw_", 26
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte(salt))
	return prefix + base32.StdEncoding.EncodeToString(mac.Sum(nil))[:length]
}

// A Holder is whom a token speaks for. The zero Holder is a visitor, who has none.
type Holder struct {
	Entrant   string
	Organiser bool
}

// ErrUnknownToken is for one that was never issued, or has been revoked or replaced.
var ErrUnknownToken = errors.New("the token is wrong, or has been revoked")
