package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/cli/history"
	"github.com/planetwars/planetwars/cmd/internal/coach/rematch"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
)

// describeHistory lists the first commands and the last, each under the release that ran it.
func describeHistory(dir string, entries []history.Entry, damaged int) string {
	const listedAtEachEnd = 5
	var b strings.Builder
	if len(entries) == 0 {
		fmt.Fprintf(&b, "%s does not record the commands that made it.\n", text.Line(dir))
	}
	release := ""
	for i, e := range entries {
		if unlisted := len(entries) - 2*listedAtEachEnd; listedAtEachEnd <= i && i < listedAtEachEnd+unlisted {
			if i == listedAtEachEnd {
				fmt.Fprintf(&b, "  … and %s in %s\n", text.Count(unlisted, "more command"), history.File)
			}
			continue
		}
		if this := fmt.Sprintf("planetwars %s (%s, %s)", e.Harness, e.Go, e.Platform); this != release {
			release = this
			fmt.Fprintf(&b, "Run with %s:\n", text.Line(release))
		}
		fmt.Fprintf(&b, "  %s  %s\n", e.Time.UTC().Format("2006-01-02 15:04 UTC"), text.Line(text.Command(e.Command...)))
	}
	if damaged > 0 {
		fmt.Fprintf(&b, "%s has %s.\n", history.File, text.Count(damaged, "damaged line"))
	}
	return b.String() + "\n"
}

func describeVerification(dir string, v *tournament.Verification) string {
	var b strings.Builder
	for _, problem := range v.Problems {
		fmt.Fprintln(&b, text.Line(problem.Error()))
	}
	b.WriteString(describeMissing(dir, v))
	switch {
	case len(v.Problems)+len(v.Missing) > 0:
		fmt.Fprintf(&b, "Not verified. Sound games: %s of %s. Missing replays: %s. Other problems: %s.\n",
			text.Number(v.Sound), text.Number(v.Games), text.Number(len(v.Missing)), text.Number(len(v.Problems)))
	case v.Games == 0:
		b.WriteString("It has no games to verify.\n")
	default:
		fmt.Fprintf(&b, "Verified: %s. Each replay's orders give its result, and its row agrees.\n", text.Count(v.Games, "game"))
	}
	if errors.Is(errors.Join(v.Problems...), tournament.ErrDamaged) {
		fmt.Fprintf(&b, "To restore damaged lines from the replays: %s\n", text.Line(text.Command("planetwars", "mend", dir)))
	}
	if v.Unplayed > 0 {
		fmt.Fprintf(&b, "It lacks %s of those that its latest run planned.\n", text.Count(v.Unplayed, "game"))
	}
	return b.String()
}

func describeMissing(dir string, v *tournament.Verification) string {
	const mostListed = 10
	if v.Games > 0 && len(v.Missing) == v.Games {
		return "Every replay is missing, as after a run with --replays none.\n"
	}
	var b strings.Builder
	for _, id := range v.Missing[:min(len(v.Missing), mostListed)] {
		fmt.Fprintf(&b, "%s: it is missing\n", text.Line(tournament.ReplayPath(dir, id)))
	}
	if more := len(v.Missing) - mostListed; more > 0 {
		fmt.Fprintf(&b, "… and so are %s more\n", text.Number(more))
	}
	return b.String()
}

func describeFindings(dir string, findings []rematch.Finding, where string) string {
	if len(botsThat(findings, rematch.NoGames)) == len(findings) {
		return "\nNo game has a sound replay, so none was played again.\n"
	}
	var b strings.Builder
	fmt.Fprintf(&b, "\nEach bot played against the recorded orders of its opponents%s.\n", where)
	for _, f := range findings {
		b.WriteString(text.Line(f.Bot) + describeFinding(dir, f))
	}
	departed, unknown := botsThat(findings, rematch.NotDeterministic), botsThat(findings, rematch.Unknown)
	if departed != nil {
		fmt.Fprintf(&b, "\nNot deterministic: %s\n", strings.Join(departed, ", "))
	}
	if unknown != nil {
		fmt.Fprintf(&b, "\nCould not tell: %s\n", strings.Join(unknown, ", "))
	}
	if departed == nil && unknown == nil {
		b.WriteString("\nEvery bot that played repeated its orders.\n")
	}
	return b.String()
}

// describeFinding returns what follows the bot's name.
func describeFinding(dir string, f rematch.Finding) string {
	if f.Unplayable != nil {
		return " was not played:\n" + text.Indent(f.Unplayable.Error(), "    ")
	}
	if f.Verdict() == rematch.NoGames {
		return " has no game with a sound replay.\n"
	}
	all := text.Count(len(f.Games), "game")
	if departed := f.With(rematch.Departed); departed != nil {
		return fmt.Sprintf(" is not deterministic: it departed from the record in %d of %s.\n%s", len(departed), all, describeTurn(dir, departed[0]))
	}
	if stopped := f.With(rematch.Stopped); stopped != nil {
		return fmt.Sprintf(" repeated its orders as far as it got, but did not finish %d of %s.\n%s", len(stopped), all, describeTurn(dir, stopped[0]))
	}
	tested := len(f.Games) - len(f.With(rematch.Untested))
	if tested == 0 {
		return fmt.Sprintf(" has no orders to repeat, as its %s ended on the first turn.\n", all)
	}
	if limited := len(f.With(rematch.RepeatedToLimit)); limited > 0 {
		return fmt.Sprintf(" repeated %s, in %d of them up to where it had run out of time or memory.\n", text.Count(tested, "game"), limited)
	}
	return fmt.Sprintf(" repeated %s.\n", text.Count(tested, "game"))
}

func describeTurn(dir string, g rematch.Game) string {
	place := fmt.Sprintf("turn %d of %s, as player %d:\n", g.Turn, tournament.ReplayPath(dir, g.ID), g.Player)
	return text.Indent(place+g.Detail, "    ")
}

// botsThat returns the names of the bots with a verdict.
func botsThat(findings []rematch.Finding, verdict rematch.Verdict) (names []string) {
	for _, f := range findings {
		if f.Verdict() == verdict {
			names = append(names, text.Line(f.Bot))
		}
	}
	return names
}
