package verdict

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer/tuning"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
	"github.com/planetwars/planetwars/tournament/secret"
	"github.com/planetwars/planetwars/tournament/tune"
)

// A Tuning is the result of one, with what it takes to explain it.
type Tuning struct {
	*tune.Result
	Params []tune.Param
	Bot    field.Entrant
}

func (a *Tuning) argument() string { return botarg.Fill(a.Bot.Arg, a.Values) }

// Write prints the tuned values, and what the check made of them.
func (a *Tuning) Write(w io.Writer, asJSON bool) error {
	if asJSON {
		return say.WriteJSON(w, a.object())
	}
	var b strings.Builder
	if forfeits := a.describeForfeits(); forfeits != "" {
		fmt.Fprintln(&b, forfeits)
	}
	fmt.Fprintf(&b, "%s\n%s\n", a.headline(), a.describeCheck())
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  Parameter\tStart\tTuned\tRange")
	for _, p := range a.Params {
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s to %s%s\n", p.Name, p.Format(p.Start), p.Format(a.Values[p.Name]), p.Format(p.Min), p.Format(p.Max), a.edgeNote(p))
	}
	_ = table.Flush() // A builder cannot fail.
	fmt.Fprintf(&b, "\nThe bot with the tuned values:\n%s", text.Indent(text.Command(a.argument()), "  "))
	_, err := io.WriteString(w, b.String())
	return err
}

func (a *Tuning) object() map[string]any {
	values, start := map[string]json.Number{}, map[string]json.Number{}
	for _, p := range a.Params {
		values[p.Name], start[p.Name] = json.Number(p.Format(a.Values[p.Name])), json.Number(p.Format(p.Start))
	}
	c, gain := &a.Check, wholeElo(a.Check.Gain)
	return map[string]any{
		"params": values, "start": start, "bot": a.argument(), "finished": a.Finished,
		"search_games": a.Trials.Games, "search_forfeits": a.Trials.Forfeits,
		"verdict": c.Verdict, "identical": c.Identical, "elo": gain.Elo, "elo_low": gain.Low, "elo_high": gain.High,
		"games": gamesOf(c), "wins": c.Wins, "draws": c.Draws, "losses": c.Losses, "pairs": c.Pairs,
		"forfeits": c.Forfeits, "first_faults": c.FirstFaults, "rests_on_forfeits": c.RestsOnForfeits, "against": opponentsJSON(c.Against),
	}
}

func (a *Tuning) headline() string {
	switch c := &a.Check; {
	case !a.Searched:
		return fmt.Sprintf("Unfinished: these are the values after %s. They have not been checked.", text.Count(a.Trials.Games, "game"))
	case !a.Finished:
		return "Unfinished: the search has ended, but the check of its values has not."
	case c.Verdict == rating.Better:
		return "The tuned values are better than the starting ones."
	case a.Trials.NoEffect && (c.Identical || c.Games() == 0):
		return "The tuned values are not better: the values changed no order in any game.\n" + HowValuesArrive(a.Params)
	case a.Trials.Decisive == 0 && len(c.Against) > 0:
		return "No gain was shown: every trial was a tie. Choose opponents nearer to the bot's strength."
	case c.Games() == 0:
		return "The tuned values are not better: the search came back to the starting ones."
	case c.Identical:
		return "The tuned values are not better: they play exactly as the starting ones do."
	case c.Verdict == rating.NotBetter:
		return "The tuned values are not better: they are worse. Keep the starting ones, or try narrower ranges."
	case c.OneSided:
		return "No gain was shown: all the games against each opponent went one way. Choose opponents nearer to the bot's strength."
	}
	return "No gain was shown: the check cannot tell the tuned values from the starting ones."
}

func (a *Tuning) describeCheck() string {
	if a.Check.Games() == 0 {
		return ""
	}
	return describeGain(&a.Check, "the tuned values", "the starting ones")
}

func (a *Tuning) describeForfeits() string {
	var b strings.Builder
	if a.Check.RestsOnForfeits {
		b.WriteString(restsOnForfeits)
	}
	if fault := a.Trials.FirstFault; fault != nil {
		fmt.Fprintf(&b, "In the search, %s forfeited %s, the first with %v on turn %d by %s\n%s",
			text.Line(a.Bot.Name), text.Count(a.Trials.Forfeits, "game"), a.Trials.FaultValues, fault.Turn, say.FaultCause(*fault), say.LastWords(*fault))
	}
	b.WriteString(describeForfeits(&a.Check, "In the check, the tuned values", "In the check, the starting values"))
	return b.String()
}

// edgeNote points out a value that has gained by going to an end of its range. A range of
// only a few integers is a choice, of which some are bound to be at an end.
func (a *Tuning) edgeNote(p tune.Param) string {
	const near, fewChoices = 0.06, 4
	span, tuned := p.Max-p.Min, a.Values[p.Name]
	atEdge := min(tuned-p.Min, p.Max-tuned) < near*span
	hasMoved := math.Abs(tuned-p.Start) > near*span
	if a.Check.Verdict != rating.Better || !atEdge || !hasMoved || p.Integer && span < fewChoices {
		return ""
	}
	return "; the best may lie outside it"
}

// SavePage writes the charts into a tuning's folder, and says where.
func (a *Tuning) SavePage(w io.Writer, dir string) error {
	page := tuning.Page{Bot: a.Bot.Name, Forfeits: a.describeForfeits(), Headline: a.headline(), Check: a.describeCheck(), Argument: text.Command(secret.Redact([]string{a.argument()})...)}
	for _, point := range a.Path {
		page.Games = append(page.Games, point.Games)
	}
	trends := a.Trends(a.Params)
	for i, p := range a.Params {
		chart := tuning.Chart{Name: p.Name, Min: p.Min, Max: p.Max, Start: p.Start, Tuned: a.Values[p.Name], Format: p.Format, Trend: trends[i]}
		for _, point := range a.Path {
			chart.Path = append(chart.Path, point.Values[i])
		}
		page.Charts = append(page.Charts, chart)
	}
	var html bytes.Buffer
	if err := page.Write(&html); err != nil {
		return err
	}
	path := rundir.TuningFile.In(dir)
	if err := safefile.Write(path, html.Bytes(), 0o666); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "\nCharts: %s\n", text.Line(path))
	return err
}

// HowValuesArrive is the advice for a bot whose values seem to have no effect.
func HowValuesArrive(params []tune.Param) string {
	return fmt.Sprintf("Does the bot read them? They fill {%s} and so on in its argument, and are in PLANETWARS_PARAM_%[1]s.", params[0].Name)
}
