package server

import (
	"net/http"
	"strings"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
)

// An Editor makes a change as [course.Edit] does, and puts it on the folder's record.
type Editor func(Change) error

// A Change edits the ledger, and returns the arguments with which planetwars would do the same.
type Change func(*course.Ledger) (args []string, err error)

func (s *Server) routeOrganiser(mux *http.ServeMux) {
	mux.Handle("GET /organiser", page(viewer.OrganiserPage))
	mux.Handle("GET /api/organiser/people", s.forOrganiser(s.people))
	mux.Handle("GET /api/organiser/gradebook", s.forOrganiser(s.gradebook))
	mux.Handle("POST /api/organiser/people", s.forOrganiser(s.admit))
	mux.Handle("POST /api/organiser/tokens", s.forOrganiser(s.issueToAll))
	mux.Handle("POST /api/organiser/token", s.forOrganiser(s.issue))
	mux.Handle("DELETE /api/organiser/token", s.forOrganiser(s.revoke))
	mux.Handle("POST /api/organiser/extension", s.forOrganiser(s.extend))
}

// forOrganiser refuses everyone else before it looks at the request.
func (s *Server) forOrganiser(answer func(*request, *query) (any, error)) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *request) error {
		if r.holder == (course.Holder{}) {
			return errSignIn
		} else if !r.holder.Organiser {
			return refuse(http.StatusForbidden, "this needs the organiser's token")
		}
		value, err := answer(r, newQuery(r))
		if err != nil {
			return err
		}
		return writeJSON(w, http.StatusOK, value)
	})
}

type peopleAnswer struct {
	Editable bool            `json:"editable"`
	Deadline time.Time       `json:"deadline,omitzero"`
	Warnings []string        `json:"warnings,omitempty"`
	People   []report.Person `json:"people"`
}

func (s *Server) people(_ *request, q *query) (any, error) {
	if err := q.check(); err != nil {
		return nil, err
	}
	ledger, err := s.ledger.Read()
	if err != nil {
		return nil, err
	}
	people, err := report.People(ledger)
	return peopleAnswer{s.options.Edit != nil, ledger.Deadline, ledger.Notes(), people}, err
}

// edit must follow the query's last parameter. What the ledger refuses is the sender's to mend.
func (s *Server) edit(q *query, change Change) error {
	if s.options.Edit == nil {
		return refuse(http.StatusForbidden, "this site changes nothing: it was started without --uploads and --play")
	} else if err := q.check(); err != nil {
		return err
	}
	return s.options.Edit(func(ledger *course.Ledger) ([]string, error) {
		args, err := change(ledger)
		if err != nil {
			return nil, refuse(http.StatusBadRequest, "%v", err)
		}
		return args, nil
	})
}

// required also keeps an empty name, which means the organiser, from the ledger.
func (q *query) required(name string) string {
	value := q.text(name)
	if value == "" {
		q.fail("%s is missing", name)
	}
	return value
}

type tokenAnswer struct {
	Token   string   `json:"token"`
	Entrant string   `json:"entrant"`
	Remarks []string `json:"remarks,omitempty"`
}

// issue makes no entrant of a name that is nobody's, and admit replaces nobody's token.
func (s *Server) issue(_ *request, q *query) (any, error) {
	name := q.required("for")
	return s.grant(q, name, func(ledger *course.Ledger, g course.Grant) error {
		if g.Stranger != "" {
			return ledger.Unknown(name)
		}
		return nil
	})
}

func (s *Server) admit(_ *request, q *query) (any, error) {
	return s.grant(q, q.required("name"), func(_ *course.Ledger, g course.Grant) error {
		if g.Replaces {
			return refuse(http.StatusBadRequest, "%s has a token already", g.Holder())
		}
		return nil
	})
}

// grant issues a token, unless check refuses it.
func (s *Server) grant(q *query, name string, check func(*course.Ledger, course.Grant) error) (any, error) {
	var answer tokenAnswer
	err := s.edit(q, func(ledger *course.Ledger) ([]string, error) {
		key, _ := course.UserKey() // Without one, only the sheet cannot have this token again.
		g, err := ledger.Issue(key, name)
		if err != nil {
			return nil, err
		}
		answer = tokenAnswer{g.Token, g.Entrant.Name, g.Remarks(name)}
		return []string{"league", "token", s.options.Dir, g.Holder()}, check(ledger, g)
	})
	return answer, err
}

func (s *Server) revoke(_ *request, q *query) (any, error) {
	name := q.required("for")
	return struct{}{}, s.edit(q, func(ledger *course.Ledger) ([]string, error) {
		who, err := ledger.Revoke(name)
		return []string{"league", "token", s.options.Dir, who, "--revoke"}, err
	})
}

func (s *Server) issueToAll(_ *request, q *query) (any, error) {
	var sheet course.TokenSheet
	err := s.edit(q, func(ledger *course.Ledger) (_ []string, err error) {
		sheet, err = ledger.IssueSheet()
		return []string{"league", "token", s.options.Dir, "--all"}, err
	})
	if err != nil {
		return nil, err
	}
	var csv strings.Builder
	err = report.WriteRows(&csv, sheet.Rows)
	return csvAnswer{CSV: csv.String(), Summary: sheet.Summary, Warnings: sheet.Warnings}, err
}

func (s *Server) extend(_ *request, q *query) (any, error) {
	name, value := q.required("for"), q.required("until")
	return struct{}{}, s.edit(q, func(ledger *course.Ledger) ([]string, error) {
		until, err := course.ParseDeadline(value)
		if err != nil {
			return nil, err
		}
		return []string{"league", "deadline", s.options.Dir, value, "--for", name}, ledger.Extend(name, until)
	})
}
