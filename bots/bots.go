// Package bots is the table of bundled bots, and makes one from a name and
// flags.
package bots

import (
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/planetwars/planetwars/engine"
)

// An Info describes a bundled bot.
type Info struct {
	Name    string
	Summary string
	Flags   []Flag
}

// A Flag describes one of a bot's flags.
type Flag struct {
	Name    string // It has no dashes.
	Default string
	Usage   string
}

// List returns the bundled bots.
func List() []Info {
	infos := make([]Info, len(table))
	for i, e := range table {
		infos[i] = Info{Name: e.name, Summary: e.summary}
		flags, _ := e.flags()
		flags.VisitAll(func(f *flag.Flag) {
			infos[i].Flags = append(infos[i].Flags, Flag{f.Name, f.DefValue, f.Usage})
		})
	}
	return infos
}

// A Spec is a bundled bot with its flags settled.
type Spec struct {
	entry    *entry
	revision int
	args     []string
	build    builder
}

// Parse returns the bundled bot of the given name, in any letter case, with
// flags such as "--dist-factor", "20".
func Parse(name string, args ...string) (*Spec, error) {
	e := find(name)
	if e == nil {
		return nil, fmt.Errorf("no bundled bot is named %q", name)
	}
	flags, build := e.flags()
	err := flags.Parse(args)
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w (%s)", e.name, err, describeFlags(flags))
	}
	if _, err := build(engine.Setup{}); err != nil {
		return nil, fmt.Errorf("%s: %w", e.name, err)
	}
	spec := &Spec{entry: e, revision: e.revisionWith(flags), build: build}
	flags.Visit(func(f *flag.Flag) {
		if value := f.Value.String(); value != f.DefValue {
			spec.args = append(spec.args, "--"+f.Name, value)
		}
	})
	return spec, nil
}

// New returns the bot for one game.
func (s *Spec) New(setup engine.Setup) engine.Bot {
	bot, _ := s.build(setup) // Parse has checked the flags.
	return bot
}

// String returns the bot's name and the flags that differ from their defaults,
// in a fixed order, separated by spaces. No word needs quoting.
func (s *Spec) String() string {
	return strings.Join(append([]string{s.entry.name}, s.args...), " ")
}

// Digest identifies how the bot plays. It is the same on every platform, and
// changes between releases only if the bot's moves do.
func (s *Spec) Digest() string {
	return fmt.Sprintf("bundled:%d:%s", s.revision, s)
}

func find(name string) *entry {
	for i := range table {
		if strings.EqualFold(table[i].name, name) {
			return &table[i]
		}
	}
	return nil
}

func (e *entry) flags() (*flag.FlagSet, builder) {
	flags := flag.NewFlagSet(e.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags, e.define(flags)
}

func describeFlags(flags *flag.FlagSet) string {
	var names []string
	flags.VisitAll(func(f *flag.Flag) { names = append(names, "--"+f.Name) })
	if names == nil {
		return "it takes no flags"
	}
	return "it takes " + strings.Join(names, ", ")
}
