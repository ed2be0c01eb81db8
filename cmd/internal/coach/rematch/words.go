package rematch

import (
	"errors"
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// DescribeVerification says what was found of a folder's rows and replays.
func DescribeVerification(dir string, v *tournament.Verification) string {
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
		fmt.Fprintf(&b, "It lacks %s of those that its runs planned.\n", text.Count(v.Unplayed, "game"))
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
		fmt.Fprintf(&b, "%s: it is missing\n", text.Line(rundir.ReplayPath(dir, id)))
	}
	if more := len(v.Missing) - mostListed; more > 0 {
		fmt.Fprintf(&b, "… and so are %s more\n", text.Number(more))
	}
	return b.String()
}

// DescribeFindings says how each bot played again. A clause in where may add that it was confined.
func DescribeFindings(dir string, findings []Finding, where string) string {
	if len(BotsThat(findings, NoGames)) == len(findings) {
		return "\nNo game has a sound replay, so none was played again.\n"
	}
	var b strings.Builder
	fmt.Fprintf(&b, "\nEach bot played against the recorded orders of its opponents%s.\n", where)
	for _, f := range findings {
		b.WriteString(text.Line(f.Bot) + describeFinding(dir, f))
	}
	departed, unknown := BotsThat(findings, NotDeterministic), BotsThat(findings, Unknown)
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
func describeFinding(dir string, f Finding) string {
	if f.Unplayable != nil {
		return " was not played:\n" + text.Indent(f.Unplayable.Error(), "    ")
	}
	if f.Verdict() == NoGames {
		return " has no game with a sound replay.\n"
	}
	all := text.Count(len(f.Games), "game")
	if departed := f.With(Departed); departed != nil {
		return fmt.Sprintf(" is not deterministic: it departed from the record in %d of %s.\n%s", len(departed), all, describeTurn(dir, departed[0]))
	}
	if stopped := f.With(Stopped); stopped != nil {
		return fmt.Sprintf(" repeated its orders as far as it got, but did not finish %d of %s.\n%s", len(stopped), all, describeTurn(dir, stopped[0]))
	}
	tested := len(f.Games) - len(f.With(Untested))
	if tested == 0 {
		return fmt.Sprintf(" has no orders to repeat, as its %s ended on the first turn.\n", all)
	}
	if limited := len(f.With(RepeatedToLimit)); limited > 0 {
		return fmt.Sprintf(" repeated %s, in %d of them up to where it had run out of time or memory.\n", text.Count(tested, "game"), limited)
	}
	return fmt.Sprintf(" repeated %s.\n", text.Count(tested, "game"))
}

func describeTurn(dir string, g Game) string {
	place := fmt.Sprintf("turn %d of %s, as player %d:\n", g.Turn, rundir.ReplayPath(dir, g.ID), g.Player)
	return text.Indent(place+g.Detail, "    ")
}

// BotsThat returns the names of the bots with a verdict.
func BotsThat(findings []Finding, verdict Verdict) (names []string) {
	for _, f := range findings {
		if f.Verdict() == verdict {
			names = append(names, text.Line(f.Bot))
		}
	}
	return names
}
