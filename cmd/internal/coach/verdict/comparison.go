// Package verdict answers "is it better?" for a comparison or a tuning, in words and in JSON.
package verdict

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
)

// A Comparison is the result of one, with what it takes to explain it.
type Comparison struct {
	*tournament.Comparison
	Tournament *tournament.Tournament
	Test       rating.SPRT
	Bots       []field.Entrant // They are the new one, the old one and the opponents.
	WasStopped bool            // An error or an interrupt ended it.

	// These are as the command was given them.
	SandboxFlags []string
	MapSpecs     []string
	MaxGames     int
	TurnsGiven   bool
}

// Write prints the verdict, and what it rests on.
func (a *Comparison) Write(w io.Writer, asJSON bool) error {
	gain, commands, learners := wholeElo(a.Gain), a.lossCommands(), []string{}
	for _, bot := range a.Bots {
		if bot.Program != nil && bot.Program.Learns() {
			learners = append(learners, bot.Name)
		}
	}
	if asJSON {
		return say.WriteJSON(w, map[string]any{
			"new": a.Bots[0].Name, "old": a.Bots[1].Name, "verdict": a.Verdict, "identical": a.Identical,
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
	if forfeits := describeForfeits(a.Comparison, a.Bots[0].Name, a.Bots[1].Name); forfeits != "" {
		fmt.Fprintln(&b, forfeits)
	}
	fmt.Fprintln(&b, a.headline(gain))
	if a.Games() > 0 {
		b.WriteString(describeGain(a.Comparison, a.Bots[0].Name, a.Bots[1].Name))
	}
	for _, bot := range a.Bots {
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

// headline agrees with the interval that is printed beneath it.
func (a *Comparison) headline(gain rating.Rating) string {
	newBot, oldBot := text.Line(a.Bots[0].Name), text.Line(a.Bots[1].Name)
	switch {
	case a.Verdict == rating.Undecided:
		return "Undecided: " + a.knownSoFar(newBot, oldBot, gain)
	case a.Verdict == rating.Better && a.Test.Elo0 < 0:
		return fmt.Sprintf("%s passes: it is not %g Elo worse than %s.", newBot, -a.Test.Elo0, oldBot)
	case a.Verdict == rating.Better:
		return fmt.Sprintf("%s is better than %s.", newBot, oldBot)
	case a.Identical:
		return fmt.Sprintf("%s is not better than %s: they played identically in every game.", newBot, oldBot)
	case gain.High < 0:
		return fmt.Sprintf("%s is not better than %s: it is worse.", newBot, oldBot)
	case gain.Low > 0:
		return fmt.Sprintf("%s does not pass: it is ahead of %s, but by under %g Elo.", newBot, oldBot, a.Test.Elo1)
	}
	return fmt.Sprintf("%s is not better than %s: any gain is under %g Elo.", newBot, oldBot, a.Test.Elo1)
}

func (a *Comparison) knownSoFar(newBot, oldBot string, gain rating.Rating) string {
	games := text.Count(gamesOf(a.Comparison), "game")
	switch {
	case a.Games() == 0:
		return "no pair of games was played to the end."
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
func (a *Comparison) advice() string {
	switch {
	case a.Verdict != rating.Undecided || a.WasStopped:
		return ""
	case a.OneSided && !a.Identical:
		return "Choose opponents nearer to their strength."
	case gamesOf(a.Comparison)+tournament.GamesPerPair(len(a.Against)) <= a.MaxGames:
		return "The maps ran out. To go on with fresh ones, add --maps random:5000."
	}
	return "To go on, raise --max-games."
}
