package league

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/program"
)

// A Version is one state of an entrant's bot.
type Version struct {
	Name    string // NAME@N
	Entrant string
	Digest  string
	Path    string          // where it was found
	Source  *program.Source // its copy in the folder; nil if it is not a bot from disk

	Number  int  // N
	Retired bool // it is the present version of an entrant that has been retired
	Anchor  bool
}

// An UnknownNameError reports a name that a league does not know.
type UnknownNameError struct{ Name string }

func (e UnknownNameError) Error() string {
	return fmt.Sprintf("the league has no entrant or version named %q", e.Name)
}

var versionSuffix = regexp.MustCompile(`@[0-9]+$`)

// plainName returns a name as the manifest has it, however the system spelt its accents.
func plainName(name string) string { return norm.NFC.String(strings.ToValidUTF8(name, "\ufffd")) }

// Find returns the version NAME@N, or the present one of NAME. If the error is that its copy
// has been lost, the version still has all but its Source.
func (l *League) Find(name string) (Version, error) {
	m, err := store.ReadManifest(l.dir)
	if err != nil {
		return Version{}, err
	}
	i := m.Find(plainName(name))
	if i < 0 {
		return Version{}, UnknownNameError{name}
	}
	return l.version(m.Bots[i])
}

func (l *League) version(b store.Bot) (v Version, err error) {
	v = Version{Name: b.Name, Entrant: b.Entrant, Digest: b.Digest, Path: b.Path, Number: b.Version, Retired: b.Status == store.Retired, Anchor: b.Anchor}
	if b.Path != "" {
		v.Source, err = b.Kept(l.dir).Find()
	}
	return v, err
}

// Retire takes entrants out of play and out of the standings. Their games still count
// as evidence. If any name is wrong, it retires nobody.
func (l *League) Retire(ctx context.Context, names ...string) error {
	return store.EditManifest(ctx, l.dir, func(m *store.Manifest) error {
		for _, name := range names {
			if err := retire(m, plainName(name)); err != nil {
				return err
			}
		}
		return nil
	})
}

func retire(m *store.Manifest, name string) error {
	i := m.Find(name)
	switch {
	case i < 0 && !hasProblem(m, name):
		return UnknownNameError{name}
	case i < 0:
		clearProblem(m, name)
	case m.Bots[i].Status == store.Replaced:
		return fmt.Errorf("%s has been replaced, so it does not play; to retire the entrant, name %q", name, m.Bots[i].Entrant)
	default:
		m.Bots[i].Status = store.Retired
		clearProblem(m, m.Bots[i].Entrant)
	}
	return nil
}

func hasProblem(m *store.Manifest, name string) bool {
	return slices.ContainsFunc(m.Absent, func(a store.Absence) bool { return a.Name == name })
}

func clearProblem(m *store.Manifest, name string) {
	m.Absent = slices.DeleteFunc(m.Absent, func(a store.Absence) bool { return a.Name == name })
}
