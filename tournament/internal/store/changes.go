package store

import (
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// SettingsChanged returns a phrase for each way in which a run's games would differ from
// the folder's.
func SettingsChanged(m rundir.Manifest, rules replay.Rules, seed uint64) (changes []string) {
	was, now := listSettings(m.RulesVersion, m.Rules, m.Seed), listSettings(engine.RulesVersion, rules, seed)
	for i := range was {
		if was[i] != now[i] {
			changes = append(changes, fmt.Sprintf("%s was %v and is now %v", was[i].name, was[i].value, now[i].value))
		}
	}
	return changes
}

type setting struct {
	name  string
	value any
}

func listSettings(version int, r replay.Rules, seed uint64) []setting {
	return []setting{
		{"the version of the rules", version}, {"the number of turns", r.Turns},
		{"the turn time", r.TurnTime}, {"the first turn's time", r.FirstTurnTime}, {"the time margin", r.TimeMargin},
		{"strict", r.Strict}, {"the memory limit in bytes", r.Memory}, {"the seed", seed},
	}
}

// DescribeChange says that a bot differs from a stored one, and how if d knows.
func DescribeChange(b, old rundir.Bot, d *program.Difference) string {
	if strings.HasPrefix(old.Digest, "sha256:") && program.IsDigest(b.Digest) {
		return fmt.Sprintf("the bot %q played under the first release, which kept no copy to compare it with: enter it under a new name", b.Name)
	}
	if old.Path == "" || old.Path == b.Path {
		return describeDifference(b, d)
	}
	return describeDifference(b, d) + "\n  it played from " + old.Path // That gives a revision's commit.
}

func describeDifference(b rundir.Bot, d *program.Difference) string {
	const mostListed = 100
	var text strings.Builder
	fmt.Fprintf(&text, "the bot %q has changed since it played", b.Name)
	switch {
	case d == nil || b.Path == "" && d.Dir == "":
		return text.String()
	case d.Dir == "":
		return text.String() + " (the folder has no copy of that version to compare it with)"
	}
	fmt.Fprintf(&text, " (that version is kept in %s):", d.Dir)
	for _, change := range d.Changes[:min(len(d.Changes), mostListed)] {
		text.WriteString("\n  " + change)
	}
	if more := len(d.Changes) - mostListed; more > 0 {
		fmt.Fprintf(&text, "\n  and %d more files", more)
	}
	return text.String()
}
