// Package alias keeps entrants' names out of what is public.
package alias

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/replay"
)

// A Table has the alias of each entrant that has one.
type Table map[string]string

// Withheld replaces text that may give a name away, as a path in an error does.
const Withheld = "withheld, as it may show a name"

// find takes an entrant's name, or a version's: NAME@N.
func (t Table) find(name string) (alias, version string) {
	if alias, found := t[name]; found {
		return alias, ""
	}
	at := strings.LastIndexByte(name, '@')
	if at < 0 || strings.Trim(name[at+1:], "0123456789") != "" {
		return "", ""
	}
	return t[name[:at]], name[at:]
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

// Entrant is the reverse of [Table.Name].
func (t Table) Entrant(public string) string {
	reverse := Table{}
	for name, alias := range t {
		reverse[alias] = name
	}
	return reverse.Name(public)
}

// Stamp is "" for two bots without aliases, and otherwise changes with those.
func (t Table) Stamp(bots [2]string) string {
	first, _ := t.find(bots[0])
	second, _ := t.find(bots[1])
	if first == "" && second == "" {
		return ""
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(first+"\x00"+second)))
}

// Result returns a result under the public names, less the output of those with aliases.
func (t Table) Result(r replay.Result) replay.Result {
	r.Faults = slices.Clone(r.Faults)
	for i, f := range r.Faults {
		if t.Hides(r.Bots[f.Player-1]) {
			r.Faults[i].Stderr, r.Faults[i].Stdout = "", ""
		}
		if t.Hides(r.Bots[f.Player-1]) && f.Kind == replay.BadOutput { // which quotes the line
			r.Faults[i].Detail = Withheld
		}
	}
	r.Bots = [2]string{t.Name(r.Bots[0]), t.Name(r.Bots[1])}
	return r
}

// Replay is like [Table.Result]. It does not change its argument.
func (t Table) Replay(r *replay.Replay) *replay.Replay {
	if t.Stamp(r.Result.Bots) == "" {
		return r
	}
	public := *r
	public.Result, public.Turns = t.Result(r.Result), slices.Clone(r.Turns)
	for seat, name := range r.Result.Bots {
		if !t.Hides(name) {
			continue
		}
		for i := range public.Turns {
			public.Turns[i].Stderr[seat], public.Turns[i].Stdout[seat] = "", ""
		}
	}
	return &public
}
