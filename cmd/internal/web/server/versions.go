package server

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func (s *Server) routeVersions(mux *http.ServeMux) {
	mux.Handle("GET /api/versions", s.handle(forEntrant(s.listVersions)))
	mux.Handle("GET /api/versions/{number}/file", s.handle(forEntrant(s.versionFile)))
}

// A version is one of the sender's own.
type version struct {
	Number int       `json:"version"`
	Plays  bool      `json:"plays"`
	Time   time.Time `json:"time,omitzero"`    // Its files were first handed in then.
	Upload string    `json:"upload,omitempty"` // It is the id of their latest upload of those files.
}

// versionsOf returns them newest first.
func versionsOf(ledger *course.Ledger, entrant string) []version {
	versions, e := []version{}, ledger.Entrant(entrant)
	for _, b := range ledger.Manifest().Bots {
		if e == nil || b.Entrant != entrant {
			continue
		}
		v := version{Number: b.Version, Plays: b.Status == rundir.Current}
		for _, h := range e.HandIns() {
			if h.Version == b.ID && v.Time.IsZero() && !h.Undated {
				v.Time = h.Time
			}
			if h.Version == b.ID && h.Source == course.Upload {
				v.Upload = h.Files
			}
		}
		versions = append(versions, v)
	}
	slices.SortFunc(versions, func(a, b version) int { return b.Number - a.Number })
	return versions
}

func (s *Server) listVersions(w http.ResponseWriter, r *request) error {
	if err := newQuery(r).check(); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, map[string]any{"versions": versionsOf(s.lastLedger(), r.holder.Entrant)})
}

// versionFile gives back only what the entrant has sent. The league's copy of a version may also
// hold the organiser's files, such as those of --with.
func (s *Server) versionFile(w http.ResponseWriter, r *request) error {
	if err := newQuery(r).check(); err != nil {
		return err
	}
	number, versions := r.PathValue("number"), versionsOf(s.lastLedger(), r.holder.Entrant)
	i := slices.IndexFunc(versions, func(v version) bool { return strconv.Itoa(v.Number) == number })
	if i < 0 {
		return refuse(http.StatusNotFound, "you have no version %q", number)
	} else if versions[i].Upload == "" {
		return refuse(http.StatusNotFound, "version %s was not uploaded here, so the site has no file of it to give back", number)
	}
	file, name, err := upload.OpenSent(s.options.Dir, versions[i].Upload)
	if errors.Is(err, fs.ErrNotExist) {
		return refuse(http.StatusNotFound, "the site no longer has the file of version %s", number)
	} else if err != nil {
		return err
	}
	defer file.Close()
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(uploadTime)) // Otherwise the usual one holds.
	attach(w, name)
	if _, err := io.Copy(w, file); err != nil {
		panic(http.ErrAbortHandler) // That keeps the client from taking a part for the whole.
	}
	return nil
}
