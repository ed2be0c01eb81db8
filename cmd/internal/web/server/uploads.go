package server

import (
	"errors"
	"io"
	"math"
	"net/http"
	"os"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
)

// uploadTime is how long an upload's body may take to arrive.
var uploadTime = 5 * time.Minute

const mostUploadsListed = 200

func (s *Server) routeUploads(mux *http.ServeMux) {
	mux.Handle("POST /api/uploads", closing(s.handle(s.withInbox(forEntrant(receiving(s.options.Inbox.Accept))))))
	mux.Handle("POST /api/trials", closing(s.handle(s.withInbox(forEntrant(receiving(s.options.Inbox.Try))))))
	mux.Handle("GET /api/uploads", s.handle(s.withInbox(s.listUploads)))
	mux.Handle("GET /api/uploads/{id}", s.handle(s.withInbox(s.getUpload)))
	mux.Handle("POST /api/choice", s.handle(s.withInbox(forEntrant(s.choose))))
}

// closing lets a refusal leave at once. To keep the connection, the server would first wait
// for the body.
func closing(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Connection", "close")
		next.ServeHTTP(w, r)
	}
}

// withInbox is for a handler that needs uploads to be on, and a token.
func (s *Server) withInbox(next handler) handler {
	return func(w http.ResponseWriter, r *request) error {
		switch {
		case s.options.Inbox == nil:
			return refuse(http.StatusNotFound, "this site takes no uploads or challenges: it was started without --uploads")
		case r.holder == course.Holder{}:
			return errSignIn
		}
		return next(w, r)
	}
}

type uploadsStatus struct {
	Open     bool      `json:"open"`
	MaxBytes int64     `json:"max_bytes"`
	Deadline time.Time `json:"deadline,omitzero"`
	Barred   string    `json:"barred,omitempty"` // It says why this entrant may not upload at any time.
}

// uploadsStatus is nil for a site that takes none. An entrant's has their extension.
func (s *Server) uploadsStatus(entrant string) *uploadsStatus {
	if s.options.Inbox == nil {
		return nil
	}
	ledger := s.lastLedger()
	status := &uploadsStatus{MaxBytes: upload.MaxBytes, Deadline: ledger.DeadlineFor(entrant)}
	status.Open = upload.IsInTime(time.Now(), status.Deadline)
	if _, err := upload.PresentVersion(ledger, entrant); err != nil {
		status.Barred = err.Error()
	}
	return status
}

var rejectionStatuses = map[upload.Kind]int{
	upload.Invalid:   http.StatusBadRequest,
	upload.Forbidden: http.StatusForbidden,
	upload.TooLarge:  http.StatusRequestEntityTooLarge,
	upload.TooOften:  http.StatusTooManyRequests,
}

// An acceptor is [upload.Inbox.Accept] or [upload.Inbox.Try].
type acceptor func(entrant, name string, size int64, content io.Reader) (upload.Upload, error)

func receiving(accept acceptor) handler {
	return func(w http.ResponseWriter, r *request) error { return receive(w, r, accept) }
}

func receive(w http.ResponseWriter, r *request, accept acceptor) error {
	q := newQuery(r)
	name := q.text("file")
	if err := q.check(); err != nil {
		return err
	}
	connection, end := http.NewResponseController(w), time.Now().Add(uploadTime)
	if err := errors.Join(connection.SetReadDeadline(end), connection.SetWriteDeadline(end.Add(requestTime))); err != nil {
		return err
	}
	body := &watchedBody{Reader: r.Body}
	accepted, err := accept(r.holder.Entrant, name, r.ContentLength, body)
	switch _, isRejected := errors.AsType[upload.Rejection](err); {
	case body.err != nil && !isRejected:
		writeRefusal(w, explainBody(body.err)) // An error would go unanswered, as the request's context has ended.
		return nil
	case err != nil:
		return err
	}
	return writeJSON(w, http.StatusAccepted, accepted)
}

func (s *Server) choose(w http.ResponseWriter, r *request) error {
	q := newQuery(r)
	version := q.number("version", 0, 1, math.MaxInt32)
	if version == 0 {
		q.fail("version is missing")
	}
	if err := q.check(); err != nil {
		return err
	}
	if err := s.options.Inbox.Choose(r.Context(), r.holder.Entrant, version); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, map[string]int{"version": version})
}

// A watchedBody tells a failure of the sender from one of the disk.
type watchedBody struct {
	io.Reader
	err error
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		b.err = err
	}
	return n, err
}

func explainBody(err error) refusal {
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return refusal{status: http.StatusRequestTimeout, reason: "the file did not arrive within " + uploadTime.String()}
	}
	return refusal{status: http.StatusBadRequest, reason: "the file did not arrive whole"}
}

// maySee reports whether an entrant's uploads are the sender's to see.
func (r *request) maySee(entrant string) bool {
	return r.holder.Organiser || r.holder.Entrant == entrant
}

// maySee allows for an uploader who has since been joined to another entrant.
func (s *Server) maySee(r *request, u upload.Upload) bool {
	return r.maySee(s.lastLedger().Uploader(u.ID, u.Entrant))
}

// lastLedger returns the latest that could be read. The edition reports a failure.
func (s *Server) lastLedger() *course.Ledger {
	ledger, _ := s.ledger.Read()
	return ledger
}

func (s *Server) listUploads(w http.ResponseWriter, r *request) error {
	q := newQuery(r)
	name := q.text("entrant")
	if err := q.check(); err != nil {
		return err
	}
	view, ledger := r.view(), s.lastLedger()
	wanted := func(u upload.Upload) bool {
		now := ledger.Uploader(u.ID, u.Entrant)
		return r.maySee(now) && (name == "" || name == u.Entrant || name == now || name == view.PublicName(now))
	}
	return writeJSON(w, http.StatusOK, map[string]any{"uploads": s.options.Inbox.List(wanted, mostUploadsListed)})
}

func (s *Server) getUpload(w http.ResponseWriter, r *request) error {
	if err := newQuery(r).check(); err != nil {
		return err
	}
	found, err := s.options.Inbox.Get(func(u upload.Upload) bool { return s.maySee(r, u) }, r.PathValue("id"))
	if errors.Is(err, upload.ErrUnknown) {
		return refuse(http.StatusNotFound, "%v", err)
	} else if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, found)
}
