package report

import (
	"cmp"
	"strings"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course"
)

// A Person is what the organiser is shown of a [course.Person].
type Person struct {
	Handle     string            `json:"handle"`
	Entrant    string            `json:"entrant"`
	PublicName string            `json:"public_name"`
	FullName   string            `json:"full_name,omitempty"`
	IDs        []string          `json:"ids,omitempty"`
	KnownAs    []string          `json:"known_as,omitempty"`
	Group      string            `json:"group,omitempty"`
	Retired    bool              `json:"retired,omitempty"`
	Token      course.TokenState `json:"token"`
	Extension  time.Time         `json:"extension,omitzero"`
	Graded     *HandIn           `json:"graded,omitempty"`
	HandIns    []HandIn          `json:"hand_ins,omitempty"` // The oldest is first.
}

// A HandIn is what the organiser is shown of a [course.HandIn].
type HandIn struct {
	Version int       `json:"version,omitempty"`
	Source  string    `json:"source,omitempty"`
	Time    time.Time `json:"time,omitzero"`
	Late    bool      `json:"late,omitempty"`
	Verdict string    `json:"verdict"`
}

// People returns who is who.
func People(ledger *course.Ledger) ([]Person, error) {
	people, err := ledger.People()
	described := make([]Person, len(people))
	for i, p := range people {
		e := p.Entrant
		described[i] = Person{
			Handle: p.Handle, Entrant: e.Name, PublicName: cmp.Or(e.Public, e.Name), FullName: p.Name, IDs: p.IDs(), KnownAs: e.KnownAs(),
			Group: e.Team, Retired: e.IsRetired(), Token: p.Token, Extension: e.Extension(),
		}
		if h := e.Graded(0); h != nil {
			described[i].Graded = new(describeHandIn(e, h))
		}
		for _, h := range e.HandIns() {
			described[i].HandIns = append(described[i].HandIns, describeHandIn(e, h))
		}
	}
	return described, err
}

func describeHandIn(e *course.Entrant, h *course.HandIn) HandIn {
	d := HandIn{Version: e.Version(h), Source: h.Source}
	if d.Late, _ = e.IsLate(h); !h.Undated {
		d.Time = h.Time.UTC().Truncate(time.Second)
	}
	d.Verdict, _, _ = strings.Cut(cmp.Or(h.Cause, string(h.Verdict)), "\n")
	if h.Files == "" && h.Verdict == course.Sound { // It was chosen, or is from before there was a check.
		d.Verdict = "starts"
	}
	if h == e.Counts() {
		d.Verdict = "counts: " + d.Verdict
	}
	return d
}
