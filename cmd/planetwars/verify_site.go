package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// isPublished also knows a site that has lost its own file, by its bots' lack of digests.
func isPublished(dir string) bool {
	m, _ := rundir.ReadManifest(dir) // Verifying reports any error.
	return rundir.IsSite(dir) || slices.ContainsFunc(m.Bots, func(b rundir.Bot) bool { return b.Digest == "" })
}

func verifySite(c *cli.Context, dir string) error {
	if c.Bool("play") {
		return errors.New("--play needs a run's folder, as a published site does not hold its bots")
	}
	bar := progress.NewBar(c.App.ErrWriter)
	found, err := site.Verify(c.Context, dir, c.App.Version, bar)
	bar.Clear()
	if err != nil {
		return err
	}
	words, status := describeSite(found)
	_, err = io.WriteString(c.App.Writer, words)
	return cmp.Or(err, status)
}

func describeSite(found *site.Verification) (words string, status error) {
	var b strings.Builder
	list := func(lines []string, ending string) {
		const mostListed = 20
		for _, line := range lines[:min(len(lines), mostListed)] {
			fmt.Fprintln(&b, text.Line(line)+ending)
		}
		if more := len(lines) - mostListed; more > 0 {
			fmt.Fprintf(&b, "… and %s more\n", text.Number(more))
		}
	}
	list(found.Others, ": it is no part of the site, so it is not checked")
	list(found.Problems, "")
	if found.OtherRelease != "" {
		fmt.Fprintf(&b, "Another release, %s, wrote the pages. Only that one can check them in full.\n", text.Line(found.OtherRelease))
	}
	switch games := text.Count(found.Games, "game"); {
	case found.Problems != nil:
		fmt.Fprintf(&b, "Not verified: the site has %s.\n", text.Count(len(found.Problems), "problem"))
		status = discrepancy
	case found.OtherRelease != "" || found.Missing > 0:
		fmt.Fprintf(&b, "Partly verified: %s of %s have replays, and no result or page contradicts them.\n", text.Number(found.Games-found.Missing), games)
		status = inconclusive
	default:
		fmt.Fprintf(&b, "Verified: %s. Each replay's orders give its result, and the standings and every page follow from those.\n", games)
	}
	if found.Problems == nil {
		if found.Forfeits > 0 {
			fmt.Fprintf(&b, "The orders cannot show why a bot forfeited, so the site's %s must be taken on trust.\n", text.Count(found.Forfeits, "forfeit"))
		}
		fmt.Fprintf(&b, "Its fingerprint is %s. The organiser can say whether that is the site that they published.\n", found.Fingerprint)
	}
	return b.String(), status
}
