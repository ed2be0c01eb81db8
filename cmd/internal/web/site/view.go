package site

import (
	"fmt"
	"slices"
	"sync"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A View is a snapshot as one reader sees it. Everything that leaves this package goes
// through one, under public names.
type View struct {
	*Snapshot
	mask     alias.Mask
	summary  func() report.Summary
	viewable func(game int) bool

	// isPublished marks that of a published site, which has replays to download, and whose
	// games are not in the order of play.
	isPublished bool
}

// ViewFor returns what the website shows to the holder of a token, or to a visitor. What a
// bot writes, and who wrote the bot, are for its entrant and the organiser alone. Hidden finals
// are for the organiser alone.
func (s *Snapshot) ViewFor(h course.Holder) *View {
	if f := s.report.Finals; f != nil && f.Hidden && !h.Organiser {
		s = newSnapshot(s.dir, records{}, s.report.Blank(), nil)
	}
	owns := func(name string) bool { return h.Organiser || h.Entrant != "" && s.entrantOf(name) == h.Entrant }
	v := s.view(alias.Mask{Table: s.report.Aliases, Reads: owns, Remote: !h.Organiser}, owns)
	v.viewable = func(game int) bool { return rundir.HasReplay(s.dir, formatID(s.games[game].id)) }
	return v
}

func (s *Snapshot) view(mask alias.Mask, knows func(name string) bool) *View {
	summary := sync.OnceValue(func() report.Summary { return s.report.Masked(mask, knows).Summarize() })
	return &View{Snapshot: s, mask: mask, summary: summary}
}

// entrantOf returns whose bot has a label or a lasting name. Outside a league, a name that
// looks like a version's is just a name.
func (s *Snapshot) entrantOf(name string) string {
	if !s.report.League {
		return name
	}
	entrant, _ := alias.CutVersion(name)
	return entrant
}

// PublicName returns what an entrant is called on the website.
func (v *View) PublicName(entrant string) string { return v.mask.Name(entrant) }

func (v *View) botName(bot int32) string { return v.mask.Name(v.label(bot)) }

// A NotFoundError reports a name or id that the folder does not have.
type NotFoundError struct{ Kind, Name string }

func (e NotFoundError) Error() string { return fmt.Sprintf("there is no %s %q", e.Kind, e.Name) }

// A QueryError reports a question that has no meaning.
type QueryError string

func (e QueryError) Error() string { return string(e) }

// In a filter, these stand for no condition, and for a bot that has not played.
const (
	anyone int32 = -1
	nobody int32 = -2
)

// findStanding returns the place of a public name, or -1. A real name that has an alias is
// not found, so that no guess at one can be confirmed.
func (v *View) findStanding(name string) int {
	return slices.IndexFunc(v.standings, func(s tournament.Standing) bool {
		return v.mask.Name(s.Name) == name || v.mask.Name(report.LastingName(s)) == name
	})
}

// findAbsent is like findStanding, for an entrant whose latest version has not played.
func (v *View) findAbsent(name string) int {
	return slices.IndexFunc(v.report.Absent, func(a rundir.Absence) bool { return v.mask.Name(a.Name) == name })
}

func (v *View) findBot(name string) (int32, error) {
	if name == "" {
		return anyone, nil
	}
	place := v.findStanding(name)
	if place < 0 && v.findAbsent(name) < 0 {
		return 0, NotFoundError{"bot", name}
	}
	if bot := slices.Index(v.places, place); bot >= 0 {
		return int32(bot), nil
	}
	return nobody, nil
}

// findArena takes 3 for map3, as --maps does.
func (v *View) findArena(name string) (int32, error) {
	if name == "" {
		return anyone, nil
	}
	for _, spelling := range []string{name, "map" + name} {
		if number := slices.IndexFunc(v.arenas, func(a arena) bool { return a.name == spelling }); number >= 0 {
			return int32(number), nil
		}
	}
	return 0, NotFoundError{"map", name}
}

// fits reports whether a bot or a map is the one that a filter wants.
func fits(number, wanted int32) bool { return wanted == anyone || number == wanted }

// Standings is the answer of api/standings.
type Standings struct {
	Name   string `json:"name"`
	League bool   `json:"league"`
	report.Summary
}

// Standings returns the ranks and ratings.
func (v *View) Standings() Standings {
	return Standings{Name: v.name, League: v.report.League, Summary: v.summary()}
}
