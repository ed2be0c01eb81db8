package server

import (
	"math"
	"net/http"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
)

// A question is a part of the API that the edition alone answers.
type question func(*site.View, *query) (any, error)

// answering shares the answers that have no parameters. They are the largest, and there
// are only a few for each token.
func answering(ask question) handler {
	return func(w http.ResponseWriter, r *request) error {
		answer := func() ([]byte, error) {
			value, err := ask(r.view().View, newQuery(r))
			if err != nil {
				return nil, err
			}
			return encode(value)
		}
		var body []byte
		var err error
		if r.URL.RawQuery == "" {
			body, err = r.edition.share(sharedKey{r.Pattern, r.holder}, answer)
		} else {
			body, err = answer()
		}
		if err == nil {
			writeEncoded(w, http.StatusOK, body)
		}
		return err
	}
}

// The sizes of a list's page.
const (
	usualMaps  = 12
	usualGames = 25
	mostListed = 500
)

func standings(v *site.View, q *query) (any, error) { return v.Standings(), q.check() }

func faults(v *site.View, q *query) (any, error) { return v.Faults(), q.check() }

func entrant(v *site.View, q *query) (any, error) {
	name := q.text("name")
	if name == "" {
		q.fail("name is missing")
	}
	if err := q.check(); err != nil {
		return nil, err
	}
	return v.Entrant(name)
}

func wins(v *site.View, q *query) (any, error) {
	bot, arena := q.text("bot"), q.text("map")
	if err := q.check(); err != nil {
		return nil, err
	}
	return v.Wins(bot, arena)
}

func maps(v *site.View, q *query) (any, error) {
	bot, offset, limit := q.text("bot"), q.number("offset", 0, 0, math.MaxInt32), q.number("limit", usualMaps, 0, mostListed)
	if err := q.check(); err != nil {
		return nil, err
	}
	return v.ListMaps(bot, offset, limit)
}

func games(v *site.View, q *query) (any, error) {
	wanted := site.GameQuery{
		Bot: q.text("bot"), Opponent: q.text("opponent"), Map: q.text("map"), Result: q.text("result"),
		Before: q.number("before", 0, 1, math.MaxInt32), Limit: q.number("limit", usualGames, 0, mostListed),
	}
	if err := q.check(); err != nil {
		return nil, err
	}
	return v.ListGames(wanted)
}

type statusAnswer struct {
	Revision string `json:"revision"`
	Games    int    `json:"games"`
	Problem  string `json:"problem,omitempty"`
	Notice   string `json:"notice,omitempty"` // It changes with the organiser's notice.

	Uploads *uploadsStatus `json:"uploads,omitempty"`
}

func (s *Server) status(w http.ResponseWriter, r *request) error {
	answer := statusAnswer{Revision: r.edition.revision, Games: r.edition.snapshot.Games(), Uploads: s.uploadsStatus(r.holder.Entrant)}
	answer.Notice = s.readNotice().revision
	switch {
	case r.edition.problem == nil:
	case r.holder.Organiser:
		answer.Problem = r.edition.problem.Error()
	default: // The cause may name a file or a student.
		answer.Problem = "the server cannot read the latest results; it has told the organiser why"
	}
	return writeJSON(w, http.StatusOK, answer)
}

type accountAnswer struct {
	Organiser bool   `json:"organiser"`
	Entrant   string `json:"entrant,omitempty"`
	Bot       string `json:"bot,omitempty"`
}

func (s *Server) account(w http.ResponseWriter, r *request) error {
	if r.holder == (course.Holder{}) {
		return errSignIn
	}
	return writeJSON(w, http.StatusOK, accountAnswer{r.holder.Organiser, r.holder.Entrant, s.lastLedger().Aliases().Name(r.holder.Entrant)})
}
