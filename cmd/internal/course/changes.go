package course

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/league"
)

// DescribeChanges says what has become of each bot that was added to a league.
func DescribeChanges(dir string, changes []league.Change) string {
	const mostUnchangedListed = 5
	slices.SortStableFunc(changes, func(a, b league.Change) int { return cmp.Compare(a.Outcome, b.Outcome) })
	isQuiet := func(c league.Change) bool { return c.Outcome == league.Unchanged && c.Version > 0 }
	listed := slices.DeleteFunc(slices.Clone(changes), isQuiet)
	var b strings.Builder
	if unchanged := len(changes) - len(listed); unchanged > mostUnchangedListed {
		fmt.Fprintf(&b, "%s are unchanged.\n", text.Count(unchanged, "bot"))
		changes = listed
	}
	for _, change := range changes {
		b.WriteString(text.Line(change.Name) + describeChange(change))
		if change.Cause != "" && change.Outcome != league.Refused && change.Outcome != league.Superseded {
			b.WriteString(text.Indent(change.Cause, "    "))
		}
	}
	if slices.ContainsFunc(changes, func(c league.Change) bool { return c.Outcome == league.Superseded && c.Kept > 0 }) {
		fmt.Fprintf(&b, "To have an earlier version play: %s NAME@N\n", text.Line(text.Command("planetwars", "league", "add", dir)))
	}
	return b.String()
}

// describeChange returns what follows the entrant's name.
func describeChange(c league.Change) string {
	switch {
	case c.Outcome == league.NewVersion && c.Version == 1:
		return " is added.\n"
	case c.Outcome == league.NewVersion && c.Repeats > 0:
		return fmt.Sprintf(" is now version %d, which goes back to version %d.\n", c.Version, c.Repeats)
	case c.Outcome == league.NewVersion:
		return fmt.Sprintf(" is now version %d.\n", c.Version)
	case c.Outcome == league.Restored:
		return fmt.Sprintf(" goes back to version %d.\n", c.Version)
	case c.Outcome == league.Superseded && c.Kept > 0:
		return fmt.Sprintf(" plays version %d, which is newer than this hand-in, version %d.\n", c.Version, c.Kept)
	case c.Outcome == league.Superseded:
		return fmt.Sprintf(" plays version %d, and has a newer hand-in than this one.\n", c.Version)
	case c.Outcome == league.Returned:
		return fmt.Sprintf(" was retired, and plays again as version %d.\n", c.Version)
	case c.Outcome == league.Unchanged && c.Version == 0:
		return " is unchanged, and stays retired.\n"
	case c.Outcome == league.Unchanged:
		return fmt.Sprintf(" is unchanged since version %d.\n", c.Version)
	case c.Version == 0:
		return " cannot play:\n" + text.Indent(c.Cause, "    ")
	}
	return fmt.Sprintf(" stays at version %d, as the new one cannot play:\n%s", c.Version, text.Indent(c.Cause, "    "))
}
