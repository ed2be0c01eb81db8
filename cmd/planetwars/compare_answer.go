package main

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
)

// An answer is a comparison with what it takes to explain it.
type answer struct {
	*tournament.Comparison
	tournament  *tournament.Tournament
	test        rating.SPRT
	bots        []field.Entrant // new, old, and the opponents
	clocks      *clocks
	confinement []string // the flags for that
	mapSpecs    []string
	maxGames    int
	turnsGiven  bool
	wasStopped  bool // by an error or an interrupt
}

// gamesOf counts the games of both versions.
func gamesOf(c *tournament.Comparison) int {
	if len(c.Against) > 0 {
		return 2 * c.Games()
	}
	return c.Games()
}

func (a *answer) write(w io.Writer, asJSON bool) error {
	gain, commands, learners := wholeElo(a.Gain), a.lossCommands(), []string{}
	for _, bot := range a.bots {
		if bot.Learns() {
			learners = append(learners, bot.Name)
		}
	}
	if asJSON {
		return app.WriteJSON(w, map[string]any{
			"new": a.bots[0].Name, "old": a.bots[1].Name, "verdict": a.Verdict, "identical": a.Identical,
			"games": gamesOf(a.Comparison), "wins": a.Wins, "draws": a.Draws, "losses": a.Losses, "pairs": a.Pairs, "forfeits": a.Forfeits,
			"elo": gain.Elo, "elo_low": gain.Low, "elo_high": gain.High, "llr": math.Round(1000*a.LLR) / 1000,
			"loss_commands": commands, "rests_on_forfeits": a.RestsOnForfeits, "first_faults": a.FirstFaults,
			"against": opponentsJSON(a.Against), "learners": learners,
		})
	}

	var b strings.Builder
	if a.RestsOnForfeits {
		b.WriteString(restsOnForfeits)
	}
	if forfeits := describeForfeits(a.Comparison, a.bots[0].Name, a.bots[1].Name); forfeits != "" {
		fmt.Fprintln(&b, forfeits)
	}
	fmt.Fprintln(&b, a.headline(gain))
	if a.Games() > 0 {
		b.WriteString(describeGain(a.Comparison, a.bots[0].Name, a.bots[1].Name))
	}
	for _, bot := range a.bots {
		if bot.TurnTime != 0 {
			fmt.Fprintf(&b, "  %s had %v a turn\n", text.Line(bot.Name), bot.TurnTime)
		}
	}
	for _, name := range learners {
		fmt.Fprintf(&b, "  %s %s\n", text.Line(name), report.LearnsNote)
	}
	if advice := a.advice(); advice != "" {
		fmt.Fprintln(&b, advice)
	}
	if len(commands) > 0 && !a.Identical {
		fmt.Fprintf(&b, "\n%s\n%s", a.lossesHeading(), text.Indent(strings.Join(commands, "\n"), "  "))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func opponentsJSON(opponents []tournament.Opponent) []map[string]any {
	list := []map[string]any{}
	for _, o := range opponents {
		list = append(list, map[string]any{"bot": o.Name, "new": o.Records[0], "old": o.Records[1], "forfeits": o.Forfeits, "first_fault": o.FirstFault})
	}
	return list
}

// describeGain returns indented lines: the gain, and the games that it rests on.
func describeGain(c *tournament.Comparison, newName, oldName string) string {
	var b strings.Builder
	if gain := wholeElo(c.Gain); !c.OneSided {
		fmt.Fprintf(&b, "  %+.0f Elo (95%% interval %+.0f to %+.0f)\n", gain.Elo, gain.Low, gain.High)
	}
	if len(c.Against) == 0 {
		fmt.Fprintf(&b, "  won %d, drew %d and lost %d of %s, a score of %.1f%%\n", c.Wins, c.Draws, c.Losses, text.Count(c.Games(), "game"), 100*c.Score())
	}
	for _, o := range c.Against {
		fmt.Fprintf(&b, "  against %s, %s scored %.1f%% and %s %.1f%%, in %s each\n", text.Line(o.Name),
			text.Line(newName), 100*o.Records[0].Score(), text.Line(oldName), 100*o.Records[1].Score(), text.Count(o.Records[0].Games(), "game"))
	}
	return b.String()
}

// describeForfeits comes before the verdict, so that nobody takes a broken bot for a weak one.
func describeForfeits(c *tournament.Comparison, newName, oldName string) string {
	var b strings.Builder
	for i, name := range [2]string{newName, oldName} {
		b.WriteString(describeForfeit(name, c.Forfeits[i], c.Games(), c.FirstFaults[i]))
	}
	for _, o := range c.Against {
		b.WriteString(describeForfeit(o.Name, o.Forfeits, 2*o.Records[0].Games(), o.FirstFault))
	}
	return b.String()
}

const restsOnForfeits = "This verdict rests on forfeits: the games that were played out do not give it.\n"

// describeForfeit returns "" for a bot that has no first fault.
func describeForfeit(name string, forfeits, games int, first *replay.Fault) string {
	if first == nil {
		return ""
	}
	return fmt.Sprintf("%s forfeited %s of %s, the first on turn %d by %s\n%s",
		text.Line(name), text.Count(forfeits, "game"), text.Number(games), first.Turn, app.FaultCause(*first), app.LastWords(*first))
}

// wholeElo rounds a rating, never to -0.
func wholeElo(r rating.Rating) rating.Rating {
	round := func(elo float64) float64 { return float64(int(math.Round(elo))) }
	return rating.Rating{Elo: round(r.Elo), Low: round(r.Low), High: round(r.High)}
}

// headline agrees with the interval that is printed beneath it.
func (a *answer) headline(gain rating.Rating) string {
	newBot, oldBot := text.Line(a.bots[0].Name), text.Line(a.bots[1].Name)
	switch {
	case a.Verdict == rating.Undecided:
		return "Undecided: " + a.knownSoFar(newBot, oldBot, gain)
	case a.Verdict == rating.Better && a.test.Elo0 < 0:
		return fmt.Sprintf("%s passes: it is not %g Elo worse than %s.", newBot, -a.test.Elo0, oldBot)
	case a.Verdict == rating.Better:
		return fmt.Sprintf("%s is better than %s.", newBot, oldBot)
	case a.Identical:
		return fmt.Sprintf("%s is not better than %s: they played identically in every game.", newBot, oldBot)
	case gain.High < 0:
		return fmt.Sprintf("%s is not better than %s: it is worse.", newBot, oldBot)
	case gain.Low > 0:
		return fmt.Sprintf("%s does not pass: it is ahead of %s, but by under %g Elo.", newBot, oldBot, a.test.Elo1)
	}
	return fmt.Sprintf("%s is not better than %s: any gain is under %g Elo.", newBot, oldBot, a.test.Elo1)
}

func (a *answer) knownSoFar(newBot, oldBot string, gain rating.Rating) string {
	games := text.Count(gamesOf(a.Comparison), "game")
	switch {
	case a.Games() == 0:
		return "no map was played to the end."
	case a.Identical:
		return fmt.Sprintf("%s and %s played identically in the first %s.", newBot, oldBot, games)
	case a.OneSided:
		return fmt.Sprintf("all the games against each opponent went one way, for both %s and %s.", newBot, oldBot)
	case gain.Low > 0:
		return fmt.Sprintf("%s is ahead of %s after %s, but the test ended before it could confirm that.", newBot, oldBot, games)
	case gain.High < 0:
		return fmt.Sprintf("%s is behind %s after %s, but the test ended before it could confirm that.", newBot, oldBot, games)
	}
	return fmt.Sprintf("%s cannot tell whether %s is better than %s.", games, newBot, oldBot)
}

// advice says how to get a verdict, if a run that went its full length has none.
func (a *answer) advice() string {
	switch {
	case a.Verdict != rating.Undecided || a.wasStopped:
		return ""
	case a.OneSided && !a.Identical:
		return "Choose opponents nearer to their strength."
	case gamesOf(a.Comparison)+gamesPerMap(len(a.Against)) <= a.maxGames:
		return "The maps ran out. To go on with fresh ones, add --maps random:5000."
	}
	return "To go on, raise --max-games."
}
