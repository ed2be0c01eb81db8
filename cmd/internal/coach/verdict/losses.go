package verdict

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func (a *Comparison) lossesHeading() string {
	if len(a.Against) > 0 {
		return "To see its first losses where " + text.Line(a.Bots[1].Name) + " did better:"
	}
	return "To see its first losses:"
}

func (a *Comparison) lossCommands() []string {
	const lossesShown = 3
	commands := []string{}
	for _, loss := range a.Lost[:min(len(a.Lost), lossesShown)] {
		commands = append(commands, a.lossCommand(loss))
	}
	return commands
}

// lossCommand returns the command that shows a lost game, playing it again if need be.
func (a *Comparison) lossCommand(loss tournament.Loss) string {
	if t := a.Tournament; t.Dir != "" && !t.NoReplays {
		return text.Command("planetwars", "show", rundir.ReplayPath(t.Dir, loss.ID))
	}
	winner := slices.IndexFunc(a.Bots, func(e field.Entrant) bool { return e.Name == loss.Winner })
	given := []field.Entrant{a.Bots[0], a.Bots[winner]}
	seats := slices.Clone(given)
	if loss.Player == 2 {
		slices.Reverse(seats)
	}
	words := []string{"playgame", a.mapArgument(loss.Map), seats[0].Arg, seats[1].Arg, "--seed", strconv.FormatUint(loss.Seed, 10)}
	words = append(words, say.RuleArgs(a.Tournament.Rules)...)
	if a.TurnsGiven && !slices.Contains(words, "--turns") { // Even the default replaces a map's own limit.
		words = append(words, "--turns", strconv.Itoa(a.Tournament.Rules.Turns))
	}
	for i, bot := range seats {
		if seats[0].Arg == seats[1].Arg { // Such twins are named in the order given.
			bot.Name = given[i].Name
		}
		if bot.TurnTime != 0 {
			words = append(words, "--bot-time", bot.Name+"="+bot.TurnTime.String())
		}
	}
	return text.Command(slices.Concat(words, a.SandboxFlags, []string{"--view"})...)
}

// mapArgument returns what loads one of the run's maps. The name of a file's map does
// not, and may be a bundled map's too.
func (a *Comparison) mapArgument(name string) string {
	candidates := []string{name}
	for _, spec := range a.MapSpecs {
		for _, item := range append([]string{spec}, strings.Split(spec, ",")...) {
			item = strings.TrimSpace(item)
			matches, _ := filepath.Glob(item) // An item that is no pattern has none.
			candidates = append(candidates, item, filepath.Join(item, name+".txt"), filepath.Join(item, name))
			candidates = append(candidates, matches...)
		}
	}
	for played := range a.Tournament.Maps {
		if played.Name != name {
			continue
		}
		for _, candidate := range candidates {
			if loads(candidate, played) {
				return candidate
			}
		}
		break
	}
	return name
}

func loads(argument string, played engine.Map) bool {
	m, err := maps.Load(argument)
	if err != nil {
		return false
	}
	start := m.Start.Clone()
	start.Origin.Limit = played.Start.Origin.Limit // It may have been changed by --turns.
	return start.Equal(played.Start)
}
