package site

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"iter"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// This file is the list of all that a published site takes from a folder. Each value is built
// field by field, so that what a later release adds to a folder stays out until it is named here.

// A Renaming is the name that a site gives an entrant who has no public one.
type Renaming struct{ Real, Published string }

func readsNothing(string) bool { return false }

// publishedNames adds to the public names one for every other entrant, except bundled bots and
// those to keep. They are numbered by rank, which tells nothing that the standings do not.
func (s *Snapshot) publishedNames(m rundir.Manifest, keep []string) (alias.Table, []Renaming, error) {
	names, entrants := alias.Table{}, m.Entrants()
	maps.Copy(names, s.report.Aliases)
	for _, name := range keep {
		if !slices.Contains(entrants, name) {
			return nil, nil, fmt.Errorf("%s has no entrant named %q%s", s.dir, name, text.Suggest(name, entrants))
		} else if names.Hides(name) {
			return nil, nil, fmt.Errorf("%s is a student, whose public name is %s; to show another, make it their alias", name, names.Name(name))
		}
	}
	taken := slices.Concat(entrants, slices.Collect(maps.Values(names)))
	unnamed := slices.DeleteFunc(entrants, func(name string) bool {
		return names.Hides(name) || slices.Contains(keep, name) || isBundled(m, name)
	})
	s.sortByRank(unnamed, m)
	var renamings []Renaming
	for n := 1; len(renamings) < len(unnamed); n++ {
		if drawn := fmt.Sprint("bot-", n); !slices.Contains(taken, drawn) {
			name := unnamed[len(renamings)]
			names[name], renamings = drawn, append(renamings, Renaming{name, drawn})
		}
	}
	return names, renamings, nil
}

// isBundled reports whether an entrant is a bundled bot under its own name.
func isBundled(m rundir.Manifest, entrant string) bool {
	_, isKnown := botarg.BundledNamed(entrant)
	_, number, _ := strings.Cut(entrant, "#")
	i := m.Find(entrant)
	return isKnown && strings.Trim(number, "0123456789") == "" && i >= 0 && botarg.BundledWithDigest(m.Bots[i].Digest) != nil
}

// sortByRank breaks ties in a way that nobody can follow who lacks any of the bots' files.
func (s *Snapshot) sortByRank(entrants []string, m rundir.Manifest) {
	var secret []byte
	for _, b := range m.Bots {
		secret = append(secret, b.Digest...)
	}
	ranks, lots := map[string]int{}, map[string]string{}
	for _, standing := range s.report.Standings {
		ranks[standing.Name] = standing.Rank
	}
	for _, name := range entrants {
		lot := sha256.Sum256(append(secret, name...))
		ranks[name], lots[name] = cmp.Or(ranks[name], math.MaxInt), string(lot[:])
	}
	slices.SortFunc(entrants, func(a, b string) int { return cmp.Or(cmp.Compare(ranks[a], ranks[b]), cmp.Compare(lots[a], lots[b])) })
}

// publicManifest has the bots that have played, in the order of their names. Its anchor is a name.
func (v *View) publicManifest(m rundir.Manifest) rundir.Manifest {
	public := rundir.NewManifest(m.Rules, m.Seed)
	if m.IsLeague() {
		public.League = &rundir.League{FreshMaps: m.League.FreshMaps}
	}
	if m.IsFinals() {
		public.Finals = &rundir.Finals{Round: m.Finals.Round, Games: m.Finals.Games}
	}
	for _, name := range v.bots {
		b := m.Bots[m.Find(name)]
		public.Bots = append(public.Bots, rundir.Bot{
			Name: v.mask.Name(b.Name), Entrant: v.mask.Name(b.Entrant), Version: b.Version, Status: b.Status,
			Anchor: b.Anchor, Panel: b.Panel, Learns: b.Learns, TurnTime: b.TurnTime,
		})
		if b.ID == m.Anchor {
			public.Anchor = v.mask.Name(b.Name)
		}
	}
	summary := v.summary() // It has withheld every cause that quotes anything.
	for _, a := range summary.Absent {
		public.Absent = append(public.Absent, rundir.Absence{Name: a.Name, Cause: a.Cause})
	}
	for _, row := range summary.Standings {
		if row.Problem != "" {
			public.Absent = append(public.Absent, rundir.Absence{Name: row.Bot, Cause: row.Problem})
		}
	}
	slices.SortFunc(public.Bots, func(a, b rundir.Bot) int {
		return cmp.Or(cmp.Compare(a.EntrantName(), b.EntrantName()), a.Version-b.Version)
	})
	slices.SortFunc(public.Absent, func(a, b rundir.Absence) int { return cmp.Compare(a.Name, b.Name) })
	return public
}

// harmlessMap matches the names of bundled and generated maps. A file's may be a path or a person's.
var harmlessMap = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(map\d{1,3}|four-planets|seed:\d+(:(planets|spread|growth)=[\d-]+)*)$`)
})

// publicMaps returns the maps that have games, in the order of their public names, and the index
// of each among those by its name in the folder.
func (v *View) publicMaps(all iter.Seq2[engine.Map, error]) (public []engine.Map, indexes map[string]int32, err error) {
	played, names := map[string]bool{}, map[string]string{}
	for _, number := range v.playedArenas() {
		played[v.arenas[number].name] = true
	}
	files := 0
	for m, err := range all {
		if err != nil {
			return nil, nil, err
		} else if !played[m.Name] {
			continue
		}
		if names[m.Name] = m.Name; !harmlessMap().MatchString(m.Name) {
			files++
			names[m.Name] = fmt.Sprint("custom-", files)
		}
		public = append(public, m)
	}
	if len(public) != len(v.playedArenas()) {
		return nil, nil, fmt.Errorf("%s has lost a map; to restore it, run: %s", v.dir, text.Command("planetwars", "mend", v.dir))
	}
	slices.SortFunc(public, func(a, b engine.Map) int {
		return cmp.Or(len(names[a.Name])-len(names[b.Name]), cmp.Compare(names[a.Name], names[b.Name]))
	})
	indexes = map[string]int32{}
	for i, m := range public {
		indexes[m.Name], public[i].Name = int32(i), names[m.Name]
	}
	return public, indexes, nil
}

// publicResult has no names. It gives a forfeit's kind and turn, but nothing of its cause.
func publicResult(r replay.Result) replay.Result {
	public := replay.Result{Winner: r.Winner, Reason: r.Reason, Turns: r.Turns, Ships: r.Ships, Warnings: r.Warnings, Hash: r.Hash, Faults: []replay.Fault{}}
	for _, f := range r.Faults {
		public.Faults = append(public.Faults, replay.Fault{Player: f.Player, Kind: f.Kind, Turn: f.Turn, Doubtful: f.Doubtful, Detail: "the details are not published"})
	}
	return public
}

func publicReplay(r *replay.Replay) *replay.Replay {
	public := &replay.Replay{Start: r.Start, Rules: r.Rules, Result: publicResult(r.Result), Turns: make([]replay.Turn, len(r.Turns))}
	for i, turn := range r.Turns {
		public.Turns[i] = replay.Turn{Orders: turn.Orders, Think: turn.Think}
	}
	return public
}
