package league

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/rundir"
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

// Find returns the version NAME@N, or the present one of NAME. If the error is that its copy
// has been lost, the version still has all but its Source.
func (l *League) Find(name string) (Version, error) {
	m, err := rundir.ReadManifest(l.dir)
	if err != nil {
		return Version{}, err
	}
	i := m.Find(rundir.LeagueName(name))
	if i < 0 {
		return Version{}, UnknownNameError{name}
	}
	return l.version(m.Bots[i])
}

func (l *League) version(b rundir.Bot) (v Version, err error) {
	v = Version{Name: b.Name, Entrant: b.Entrant, Digest: b.Digest, Path: b.Path, Number: b.Version, Retired: b.Status == rundir.Retired, Anchor: b.Anchor}
	if b.Path != "" {
		v.Source, err = program.KeptIn(l.dir, b).Find()
	}
	return v, err
}

// Retire takes entrants out of play and out of the standings. Their games still count
// as evidence. If any name is wrong, it retires nobody.
func (l *League) Retire(ctx context.Context, names ...string) error {
	return rundir.EditManifest(ctx, l.dir, func(m *rundir.Manifest) error {
		for _, name := range names {
			if err := retire(m, rundir.LeagueName(name)); err != nil {
				return err
			}
		}
		return nil
	})
}

func retire(m *rundir.Manifest, name string) error {
	i := m.Find(name)
	switch {
	case i < 0 && !hasProblem(m, name):
		return UnknownNameError{name}
	case i < 0:
		clearProblem(m, name)
	case m.Bots[i].Status == rundir.Replaced:
		return fmt.Errorf("%s has been replaced, so it does not play; to retire the entrant, name %q", name, m.Bots[i].Entrant)
	default:
		m.Bots[i].Status = rundir.Retired
		clearProblem(m, m.Bots[i].Entrant)
	}
	return nil
}

func hasProblem(m *rundir.Manifest, name string) bool {
	return slices.ContainsFunc(m.Absent, func(a rundir.Absence) bool { return a.Name == name })
}

func clearProblem(m *rundir.Manifest, name string) {
	m.Absent = slices.DeleteFunc(m.Absent, func(a rundir.Absence) bool { return a.Name == name })
}
