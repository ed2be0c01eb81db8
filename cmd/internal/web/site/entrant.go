package site

import (
	"math"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
)

// Entrant is the answer of api/entrant.
type Entrant struct {
	Bot      string          `json:"bot"`
	Standing *report.Row     `json:"standing"`
	Ranked   int             `json:"ranked"`
	Problem  string          `json:"problem,omitempty"`
	Versions []report.Row    `json:"versions"`
	History  []Point         `json:"history"`
	Faults   []Cause         `json:"faults"`
	Student  *report.Student `json:"student,omitempty"`
}

// A Point is an entrant's rating after so many of the folder's games.
type Point struct {
	Games   int `json:"games"`
	Elo     int `json:"elo"`
	EloLow  int `json:"elo_low"`
	EloHigh int `json:"elo_high"`
	Version int `json:"version,omitempty"`
}

// Entrant returns the page of an entrant, or of one of its versions.
func (v *View) Entrant(name string) (Entrant, error) {
	e := Entrant{Ranked: len(v.report.Standings), Versions: []report.Row{}, History: []Point{}}
	var label string
	place, absent := v.findStanding(name), v.findAbsent(name)
	switch {
	case place >= 0:
		label = v.standings[place].Name
		e.Standing = v.row(label)
	case absent >= 0:
		label = v.report.Absent[absent].Name
		e.Problem, e.Student = v.summary().Absent[absent].Cause, v.summary().Absent[absent].Student
	default:
		return Entrant{}, NotFoundError{"bot", name}
	}
	e.Bot = v.mask.Name(label)
	if e.Standing != nil {
		e.Problem, e.Student = e.Standing.Problem, e.Standing.Student
	}
	versions := v.versionsOf(v.entrantOf(label))
	if v.report.League {
		for _, version := range versions {
			e.Versions = append(e.Versions, *v.row(version.Name))
		}
	}
	if !v.isPublished {
		e.History = v.historyOf(versions)
	}
	e.Faults = v.causesOf(func(bot int32) bool { return v.places[bot] == place })
	return e, nil
}

// row returns the summary's entry for a label, or nil if that has not played.
func (v *View) row(label string) *report.Row {
	name := v.mask.Name(label)
	for _, rows := range [][]report.Row{v.summary().Standings, v.summary().Former} {
		if i := slices.IndexFunc(rows, func(r report.Row) bool { return r.Bot == name }); i >= 0 {
			return &rows[i]
		}
	}
	return nil
}

// versionsOf returns an entrant's that have played, oldest first.
func (s *Snapshot) versionsOf(entrant string) (versions []tournament.Standing) {
	for _, standing := range s.standings {
		if standing.Games() > 0 && s.entrantOf(standing.Name) == entrant {
			versions = append(versions, standing)
		}
	}
	slices.SortFunc(versions, func(a, b tournament.Standing) int { return a.Version - b.Version })
	return versions
}

// historyOf ends with the present rating of the version that is ranked, or else of the last.
func (s *Snapshot) historyOf(versions []tournament.Standing) []Point {
	points := []Point{}
	for _, moment := range s.history {
		for _, version := range versions {
			if r, rated := moment.Ratings[report.LastingName(version)]; rated && moment.Games < s.Games() {
				points = append(points, newPoint(moment.Games, r, version.Version))
			}
		}
	}
	if len(versions) > 0 {
		latest := versions[len(versions)-1]
		if i := slices.IndexFunc(versions, func(v tournament.Standing) bool { return v.Rank > 0 }); i >= 0 {
			latest = versions[i]
		}
		points = append(points, newPoint(s.Games(), latest.Rating, latest.Version))
	}
	return points
}

func newPoint(games int, r rating.Rating, version int) Point {
	return Point{Games: games, Elo: int(math.Round(r.Elo)), EloLow: int(math.Round(r.Low)), EloHigh: int(math.Round(r.High)), Version: version}
}
