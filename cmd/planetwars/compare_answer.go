package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/field"
	"github.com/planetwars/planetwars/cmd/internal/report"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
)

// An answer is a comparison with what it takes to explain it.
type answer struct {
	*tournament.Comparison
	tournament *tournament.Tournament
	test       rating.SPRT
	sandbox    bool
	bots       []field.Entrant      // new, old
	timings    [2]tournament.Timing // of the games that this run played
}

const lossesShown = 3

func (a *answer) observe(g *tournament.Game) {
	newSeat := 0
	if g.Bots[1] == a.bots[0].Name {
		newSeat = 1
	}
	a.timings[0].Add(g, newSeat)
	a.timings[1].Add(g, 1-newSeat)
}

// describeClocks is for stderr, as it differs from run to run.
func (a *answer) describeClocks() string {
	if a.timings == [2]tournament.Timing{} {
		return ""
	}
	return "\n" + report.Timings([]string{a.bots[0].Name, a.bots[1].Name}, a.timings[:], a.tournament.Rules)
}

func (a *answer) write(w io.Writer, asJSON bool) error {
	elo := a.Pairs.Difference()
	elo = rating.Rating{Elo: wholeElo(elo.Elo), Low: wholeElo(elo.Low), High: wholeElo(elo.High)}
	commands := []string{}
	for _, loss := range a.Lost[:min(len(a.Lost), lossesShown)] {
		commands = append(commands, a.replayCommand(loss))
	}
	if asJSON {
		return app.WriteJSON(w, map[string]any{
			"new": a.bots[0].Name, "old": a.bots[1].Name, "verdict": a.Verdict, "identical": a.Identical,
			"games": a.Games(), "wins": a.Wins, "draws": a.Draws, "losses": a.Losses, "pairs": a.Pairs, "forfeits": a.Forfeits,
			"elo": elo.Elo, "elo_low": elo.Low, "elo_high": elo.High, "llr": math.Round(1000*a.test.LLR(a.Pairs)) / 1000,
			"loss_commands": commands, "rests_on_forfeits": a.RestsOnForfeits, "first_faults": a.FirstFaults,
		})
	}

	var b strings.Builder
	b.WriteString(a.describeForfeits())
	fmt.Fprintln(&b, a.headline(elo))
	if a.Games() > 0 {
		fmt.Fprintf(&b, "  %+.0f Elo (95%% interval %+.0f to %+.0f)\n", elo.Elo, elo.Low, elo.High)
		fmt.Fprintf(&b, "  won %d, drew %d and lost %d of %s, a score of %.1f%%\n", a.Wins, a.Draws, a.Losses, text.Count(a.Games(), "game"), 100*a.Score())
	}
	for _, bot := range a.bots {
		if bot.TurnTime != 0 {
			fmt.Fprintf(&b, "  %s had %v a turn\n", text.Line(bot.Name), bot.TurnTime)
		}
	}
	if len(commands) > 0 && !a.Identical {
		fmt.Fprintf(&b, "\nTo see its first losses:\n%s", text.Indent(strings.Join(commands, "\n"), "  "))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// describeForfeits comes before the verdict, so that nobody takes a broken bot for a weak one.
func (a *answer) describeForfeits() string {
	var b strings.Builder
	for i, fault := range a.FirstFaults {
		if fault != nil {
			fmt.Fprintf(&b, "%s forfeited %s of %s, the first on turn %d by %s\n%s",
				text.Line(a.bots[i].Name), text.Count(a.Forfeits[i], "game"), text.Number(a.Games()), fault.Turn, app.FaultCause(*fault), app.LastWords(*fault))
		}
	}
	switch {
	case b.Len() == 0:
		return ""
	case a.RestsOnForfeits:
		return "This verdict rests on forfeits: the games that were played out do not give it.\n" + b.String() + "\n"
	}
	return b.String() + "\n"
}

// wholeElo rounds a rating, never to -0.
func wholeElo(elo float64) float64 { return float64(int(math.Round(elo))) }

func (a *answer) headline(elo rating.Rating) string {
	newBot, oldBot := text.Line(a.bots[0].Name), text.Line(a.bots[1].Name)
	switch {
	case a.Verdict == rating.Undecided:
		return fmt.Sprintf("Undecided: %s cannot tell whether %s is better than %s.", text.Count(a.Games(), "game"), newBot, oldBot)
	case a.Verdict == rating.Better && a.test.Elo0 < 0:
		return fmt.Sprintf("%s passes: it is not %g Elo worse than %s.", newBot, -a.test.Elo0, oldBot)
	case a.Verdict == rating.Better:
		return fmt.Sprintf("%s is better than %s.", newBot, oldBot)
	case a.Identical:
		return fmt.Sprintf("%s is not better than %s: they played identically in every game.", newBot, oldBot)
	case elo.High < 0:
		return fmt.Sprintf("%s is not better than %s: it is worse.", newBot, oldBot)
	}
	return fmt.Sprintf("%s is not better than %s: any gain is under %g Elo.", newBot, oldBot, a.test.Elo1)
}

// replayCommand returns the command that shows a lost game, playing it again if need be.
func (a *answer) replayCommand(loss tournament.Loss) string {
	if t := a.tournament; t.Dir != "" && !t.NoReplays {
		return text.Command("planetwars", "show", tournament.ReplayPath(t.Dir, loss.ID))
	}
	seats := slices.Clone(a.bots)
	if loss.Player == 2 {
		slices.Reverse(seats)
	}
	words := []string{"playgame", loss.Map, seats[0].Arg, seats[1].Arg, "--seed", strconv.FormatUint(loss.Seed, 10)}
	words = append(words, app.RuleArgs(a.tournament.Rules)...)
	for i, bot := range seats {
		if seats[0].Arg == seats[1].Arg { // such twins are named in the order given
			bot.Name = a.bots[i].Name
		}
		if bot.TurnTime != 0 {
			words = append(words, "--bot-time", bot.Name+"="+bot.TurnTime.String())
		}
	}
	if a.sandbox {
		words = append(words, "--sandbox")
	}
	return text.Command(append(words, "--view")...)
}
