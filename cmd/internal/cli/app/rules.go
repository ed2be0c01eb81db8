package app

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/replay"
)

const gameCategory = "Game:"

// GameFlags returns the flags that every command that plays games takes. Numbers
// are read as text, because the flag package takes 010 for octal.
func GameFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Category: gameCategory, Name: "turns", DefaultText: "200", Usage: "count the ships after `N` turns"},
		&cli.StringFlag{Category: gameCategory, Name: "turn-time", DefaultText: "1s", Usage: "`TIME` for a turn, such as 500ms or 2s; 0 for no limit"},
		&cli.StringFlag{Category: gameCategory, Name: "first-turn-time", DefaultText: "3s, or --turn-time if that allows more", Usage: "`TIME` for start-up and the first turn"},
		&cli.StringFlag{Category: gameCategory, Name: "time-margin", DefaultText: "0", Usage: "forgive replies that are late by up to `TIME`"},
		&cli.BoolFlag{Category: gameCategory, Name: "strict", DisableDefaultText: true, Usage: "forfeit for stray lines and for orders from a planet to itself, and send the first state after 2s of start-up"},
		&cli.StringFlag{Category: gameCategory, Name: "seed", DefaultText: "0", Usage: "seed `N` for all random choices"},
		&cli.StringFlag{Category: gameCategory, Name: "memory", DefaultText: "none, or 2G in a new league or for other people's code", Usage: "forfeit a bot that, with its children, uses more than `SIZE`, such as 512M; 0 for no limit (Linux)"},
		SandboxFlag(), NoSandboxFlag(),
	}
}

// SandboxFlag returns the flag --sandbox.
func SandboxFlag() cli.Flag {
	return &cli.BoolFlag{Category: gameCategory, Name: "sandbox", DisableDefaultText: true, Usage: "keep your own bots too, like other people's, from the network and from all files but their own (Linux)"}
}

// NoSandboxFlag returns the flag --no-sandbox.
func NoSandboxFlag() cli.Flag {
	return &cli.BoolFlag{Category: gameCategory, Name: "no-sandbox", DisableDefaultText: true, Usage: "run other people's code outside the sandbox, where it can do whatever you can"}
}

// Confinement returns what --sandbox and --no-sandbox ask for.
func Confinement(c *cli.Context) program.Options {
	return program.Options{Sandbox: c.Bool("sandbox"), NoSandbox: c.Bool("no-sandbox")}
}

// Rules returns base as changed by the [GameFlags].
func (r *FlagReader) Rules(base replay.Rules) replay.Rules {
	rules := replay.Rules{
		Turns:      r.Count("turns", base.Turns),
		TurnTime:   read(r, "turn-time", base.TurnTime, ParseTime),
		TimeMargin: read(r, "time-margin", base.TimeMargin, ParseTime),
		Strict:     r.Bool("strict"),
		Memory:     read(r, "memory", 0, parseSize),
	}
	rules.FirstTurnTime = read(r, "first-turn-time", replay.DefaultFirstTurnTime(rules.TurnTime), ParseTime)
	if r.Err == nil {
		r.Err = rules.Check()
	}
	return rules
}

// Amend returns a recorded game's rules, changed only by the [GameFlags] that are set.
func (r *FlagReader) Amend(recorded replay.Rules) replay.Rules {
	rules := r.Rules(recorded)
	if !r.IsSet("turn-time") {
		rules.Odds = recorded.Odds
	}
	if !r.IsSet("turn-time") && !r.IsSet("first-turn-time") {
		rules.FirstTurnTime = recorded.FirstTurnTime
	}
	if !r.IsSet("strict") {
		rules.Strict = recorded.Strict
	}
	if !r.IsSet("memory") {
		rules.Memory = recorded.Memory
	}
	return rules
}

// GivenGameFlags returns those of the [GameFlags] that are set, as words for another command.
func GivenGameFlags(c *cli.Context) (words []string) {
	for _, flag := range GameFlags() {
		name := flag.Names()[0]
		switch _, isBool := flag.(*cli.BoolFlag); {
		case isBool && c.Bool(name):
			words = append(words, "--"+name)
		case !isBool && c.IsSet(name):
			words = append(words, "--"+name, c.String(name))
		}
	}
	return words
}

// GivenSandboxFlags is like [GivenGameFlags] for just --sandbox and --no-sandbox.
func GivenSandboxFlags(c *cli.Context) []string {
	return slices.DeleteFunc(GivenGameFlags(c), func(word string) bool { return !strings.HasSuffix(word, "-sandbox") })
}
