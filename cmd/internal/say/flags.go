package say

import (
	"strconv"

	"github.com/planetwars/planetwars/tournament/replay"
)

// RuleArgs returns the flags that give a command the rules.
func RuleArgs(rules replay.Rules) []string {
	var args []string
	add := func(differs bool, words ...string) {
		if differs {
			args = append(args, words...)
		}
	}
	defaults := replay.DefaultRules()
	add(rules.Turns != defaults.Turns, "--turns", strconv.Itoa(rules.Turns))
	add(rules.TurnTime != defaults.TurnTime, "--turn-time", rules.TurnTime.String())
	add(rules.FirstTurnTime != replay.DefaultFirstTurnTime(rules.TurnTime), "--first-turn-time", rules.FirstTurnTime.String())
	add(rules.TimeMargin != 0, "--time-margin", rules.TimeMargin.String())
	add(rules.Strict, "--strict")
	add(rules.Memory != 0, "--memory", strconv.FormatInt(rules.Memory>>20, 10)+"M")
	return args
}
