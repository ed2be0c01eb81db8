package report

import (
	"slices"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Student is what is known of the person or team behind an entrant, and of the hand-in that
// their result is for.
type Student struct {
	Member
	Alias      string    `json:"alias,omitempty"`
	Platform   string    `json:"platform,omitempty"`
	PlatformID string    `json:"platform_id,omitempty"`
	Late       *bool     `json:"late,omitempty"`
	Source     string    `json:"source,omitempty"`
	Time       time.Time `json:"time,omitzero"`
	Group      string    `json:"group,omitempty"`
	Members    []Member  `json:"members,omitempty"` // Only a team has any.
}

// A Member is one person.
type Member struct {
	FullName string `json:"full_name,omitempty"`
	RosterID string `json:"roster_id,omitempty"`
}

// entrants returns a standing for everyone in the results, and for no earlier version. That of
// one who is not ranked has the cause as its problem.
func (r *Report) entrants() []tournament.Standing {
	all := slices.Clone(r.Standings)
	for _, s := range r.Former {
		if isRetired(s) {
			s.Problem = causeRetired
			all = append(all, s)
		}
	}
	waiting := map[string]int{}
	for _, s := range r.Waiting {
		waiting[s.Name] = s.Version
	}
	for _, a := range r.Absent {
		all = append(all, tournament.Standing{Name: a.Name, Problem: a.Cause, Version: waiting[a.Name]})
	}
	return all
}

// addStudents describes those in the results, and makes the rest of the roster absent.
func (r *Report) addStudents() {
	r.students = map[string]*Student{}
	entered := map[*course.Entrant]bool{}
	for _, s := range r.entrants() {
		if e := r.ledger.Entrant(s.Name); e != nil && (e.Public != "" || r.League) {
			entered[e], r.students[s.Name] = true, describeStudent(e, e.Graded(s.Version))
		}
	}
	for _, e := range r.ledger.Entrants() {
		if entered[e] || e.Members == nil {
			continue
		}
		absence := rundir.Absence{Name: e.Name, Cause: noHandIn}
		if e.Unsure {
			absence.Cause = noSureHandIn
		} else if e.IsRetired() {
			absence.Cause = causeRetired
		}
		r.Absent, r.students[e.Name] = append(r.Absent, absence), describeStudent(e, nil)
	}
}

// describeStudent takes nil for one who has handed in nothing.
func describeStudent(e *course.Entrant, h *course.HandIn) *Student {
	s := &Student{Alias: e.Public, Group: e.Team}
	s.Platform, s.PlatformID = e.Account(h)
	for _, row := range e.Students() {
		s.Members = append(s.Members, Member{FullName: row.Name, RosterID: row.ID})
	}
	if e.Team == "" && len(s.Members) == 1 {
		s.Member, s.Members = s.Members[0], nil
	}
	if h == nil {
		return s
	}
	if s.Source = h.Source; !h.Undated {
		s.Time = h.Time.UTC().Truncate(time.Second)
	}
	if late, known := e.IsLate(h); known {
		s.Late = &late
	}
	return s
}
