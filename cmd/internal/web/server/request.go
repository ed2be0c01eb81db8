package server

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/web/challenge"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
)

// A request is one whose sender is known, with the edition that answers it.
type request struct {
	*http.Request
	holder  course.Holder
	edition *edition

	challenges *challenge.Queue
}

func (r *request) view() view { return view{r.edition.snapshot.ViewFor(r.holder), r} }

// A handler writes an answer, or else returns an error and writes nothing.
type handler func(http.ResponseWriter, *request) error

// A refusal is an error that is the client's to mend, or to wait out.
type refusal struct {
	status     int
	reason     string
	retryAfter time.Duration
}

func (r refusal) Error() string { return r.reason }

func refuse(status int, format string, args ...any) error {
	return refusal{status: status, reason: fmt.Sprintf(format, args...)}
}

var errSignIn = refusal{status: http.StatusUnauthorized, reason: "this needs a token"}

// forEntrant is for a handler that needs an entrant's token.
func forEntrant(next handler) handler {
	return func(w http.ResponseWriter, r *request) error {
		switch {
		case r.holder.Organiser:
			return refuse(http.StatusForbidden, "this needs an entrant's token, and the organiser's is no entrant's")
		case r.holder.Entrant == "":
			return errSignIn
		}
		return next(w, r)
	}
}

func (s *Server) handle(h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		holder, err := s.authenticate(r)
		if err == nil {
			err = h(w, &request{Request: r, holder: holder, edition: s.edition.Load(), challenges: s.challenges})
		}
		if err != nil && r.Context().Err() == nil {
			writeRefusal(w, s.explain(err))
		}
	}
}

// TokenHeader carries a token past a proxy that needs Authorization for a password of its own.
const TokenHeader = "Planetwars-Token"

// authenticate takes a token only from a header. A wrong one is refused rather than
// taken for none, so that nobody thinks that they see all that is theirs.
func (s *Server) authenticate(r *http.Request) (course.Holder, error) {
	secret := r.Header.Get(TokenHeader)
	if scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " "); secret == "" && strings.EqualFold(scheme, "Bearer") {
		secret = bearer
	} else if secret == "" {
		return course.Holder{}, nil
	}
	return s.ledger.Check(strings.TrimSpace(secret))
}

// explain keeps the server's own errors, which name its files, for the organiser.
func (s *Server) explain(err error) refusal {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused
	}
	if wrong, ok := errors.AsType[site.QueryError](err); ok {
		return refusal{status: http.StatusBadRequest, reason: wrong.Error()}
	}
	if missing, ok := errors.AsType[site.NotFoundError](err); ok {
		return refusal{status: http.StatusNotFound, reason: missing.Error()}
	}
	if rejection, ok := errors.AsType[upload.Rejection](err); ok {
		return refusal{status: rejectionStatuses[rejection.Kind], reason: rejection.Reason, retryAfter: rejection.RetryAfter}
	}
	if errors.Is(err, course.ErrUnknownToken) {
		return refusal{status: http.StatusUnauthorized, reason: err.Error()}
	}
	if s.faults.isNews(err, time.Now()) {
		s.options.Say("warning: " + err.Error())
	}
	return refusal{status: http.StatusInternalServerError, reason: "the server has a fault; it has told the organiser"}
}

// A lastFault keeps one that every poll meets from flooding the log.
type lastFault struct {
	mu   sync.Mutex
	text string
	told time.Time
}

func (f *lastFault) isNews(err error, now time.Time) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err.Error() == f.text && now.Sub(f.told) < time.Minute {
		return false
	}
	f.text, f.told = err.Error(), now
	return true
}

func writeRefusal(w http.ResponseWriter, r refusal) {
	if r.status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if r.retryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(r.retryAfter.Seconds()))))
	}
	_ = writeJSON(w, r.status, map[string]string{"error": r.reason}) // Strings always encode.
}

func writeJSON(w http.ResponseWriter, status int, value any) error {
	body, err := encode(value)
	if err == nil {
		writeEncoded(w, status, body)
	}
	return err
}

func encode(value any) ([]byte, error) {
	var body bytes.Buffer
	err := say.WriteJSON(&body, value)
	return body.Bytes(), err
}

func writeEncoded(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body) // It fails only if the client has gone.
}

// attach has a browser save the answer as a file, and never show it.
func attach(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

func notFound(http.ResponseWriter, *request) error {
	return refuse(http.StatusNotFound, "there is no such page")
}
