package league

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/planetwars/planetwars/tournament/rundir"
)

// An UnknownNameError reports a name that a league does not know.
type UnknownNameError struct{ Name string }

func (e UnknownNameError) Error() string {
	return fmt.Sprintf("the league has no entrant or version named %q", e.Name)
}

var versionSuffix = regexp.MustCompile(`@[0-9]+$`)

// Find returns the version NAME@N, or the present one of NAME.
func (l *League) Find(name string) (rundir.Bot, error) {
	m, err := rundir.ReadManifest(l.dir)
	if err != nil {
		return rundir.Bot{}, err
	}
	i := m.Find(rundir.LeagueName(name))
	if i < 0 {
		return rundir.Bot{}, UnknownNameError{name}
	}
	return m.Bots[i], nil
}

// Retire takes entrants out of play and out of the standings. Their games still count
// as evidence. If any name is wrong, it retires nobody.
func (l *League) Retire(ctx context.Context, names ...string) error {
	return l.editEntrants(ctx, func(m *rundir.Manifest) error {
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
