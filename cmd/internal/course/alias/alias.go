// Package alias keeps entrants' names out of what is public.
package alias

import (
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Table has the alias of each entrant that has one.
type Table map[string]string

// Withheld replaces text that may give a name away, as a path in an error does.
const Withheld = "shown only to the bot's author and the organiser"

// find takes an entrant's name, or a version's: NAME@N.
func (t Table) find(name string) (alias, version string) {
	if alias, found := t[name]; found {
		return alias, ""
	}
	entrant, version := CutVersion(name)
	return t[entrant], version
}

// CutVersion splits NAME@N before its @. Any other name has no version.
func CutVersion(name string) (entrant, version string) {
	at := strings.LastIndexByte(name, '@')
	if at < 0 || at == len(name)-1 || strings.Trim(name[at+1:], "0123456789") != "" {
		return name, ""
	}
	return name[:at], name[at:]
}

// Hides reports whether an entrant or version has an alias.
func (t Table) Hides(name string) bool {
	alias, _ := t.find(name)
	return alias != ""
}

// Name returns what an entrant or version is called in public.
func (t Table) Name(name string) string {
	if alias, version := t.find(name); alias != "" {
		return alias + version
	}
	return name
}

// Names is [Table.Name] for a game's two bots.
func (t Table) Names(bots [2]string) [2]string { return [2]string{t.Name(bots[0]), t.Name(bots[1])} }

// A Mask says what one reader is shown: everyone's public name, and some bots' output.
type Mask struct {
	Table
	// Reads reports whether the reader may see what an entrant or version has written.
	Reads func(name string) bool
	// Remote means that the reader is not to know this machine's paths.
	Remote bool
}

// Output returns what a bot or its build has written, for a reader who may see it.
func (m Mask) Output(output string) string {
	if m.Remote && output != "" {
		return text.WithoutPaths(output)
	}
	return output
}

// Public returns the mask of pages that are handed round. They have the output only of
// bots without an alias, as it may hold a name.
func (t Table) Public() Mask {
	return Mask{Table: t, Reads: func(name string) bool { return !t.Hides(name) }}
}

// Fault returns a bot's fault, less any output that the reader may not see.
func (m Mask) Fault(name string, f replay.Fault) replay.Fault {
	if m.Reads(name) {
		f.Detail, f.Stderr, f.Stdout = m.Output(f.Detail), m.Output(f.Stderr), m.Output(f.Stdout)
		return f
	}
	f.Detail, f.Stderr, f.Stdout, f.Times = text.WithoutPaths(f.Detail), "", "", nil
	if f.Kind == replay.BadOutput { // Its detail quotes the line.
		f.Detail = Withheld
	}
	return f
}

// Replay returns a replay under the public names, less any output that the reader may not
// see. It does not change its argument.
func (m Mask) Replay(r *replay.Replay) *replay.Replay {
	masked := *r
	masked.Result.Bots = m.Names(r.Result.Bots)
	masked.Result.Faults = slices.Clone(r.Result.Faults)
	for i, f := range r.Result.Faults {
		masked.Result.Faults[i] = m.Fault(r.Result.Bots[f.Player-1], f)
	}
	for seat, name := range r.Result.Bots {
		show := m.Output
		if !m.Reads(name) {
			show = func(string) string { return "" }
		} else if !m.Remote {
			continue
		}
		masked.Turns = slices.Clone(masked.Turns)
		for i, turn := range masked.Turns {
			masked.Turns[i].Stderr[seat], masked.Turns[i].Stdout[seat] = show(turn.Stderr[seat]), show(turn.Stdout[seat])
			masked.Turns[i].Notes[seat] = show(turn.Notes[seat])
		}
	}
	return &masked
}
