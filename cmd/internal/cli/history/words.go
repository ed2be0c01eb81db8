package history

import (
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// Describe lists the first commands and the last, each under the release that ran it.
func Describe(dir string, entries []Entry, damaged int) string {
	const listedAtEachEnd = 5
	var b strings.Builder
	if len(entries) == 0 {
		fmt.Fprintf(&b, "%s does not record the commands that made it.\n", text.Line(dir))
	}
	release := ""
	for i, e := range entries {
		if unlisted := len(entries) - 2*listedAtEachEnd; listedAtEachEnd <= i && i < listedAtEachEnd+unlisted {
			if i == listedAtEachEnd {
				fmt.Fprintf(&b, "  … and %s in %s\n", text.Count(unlisted, "more command"), rundir.CommandsFile)
			}
			continue
		}
		if this := fmt.Sprintf("planetwars %s (%s, %s)", e.Harness, e.Go, e.Platform); this != release {
			release = this
			fmt.Fprintf(&b, "Run with %s:\n", text.Line(release))
		}
		command := text.Line(text.Command(e.Command...))
		if e.Website {
			command += "  # on the website"
		}
		fmt.Fprintf(&b, "  %s  %s\n", e.Time.UTC().Format("2006-01-02 15:04 UTC"), command)
	}
	if damaged > 0 {
		fmt.Fprintf(&b, "%s has %s.\n", rundir.CommandsFile, text.Count(damaged, "damaged line"))
	}
	return b.String() + "\n"
}
