package server

import (
	"net/http"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/coach/starter"
	"github.com/planetwars/planetwars/cmd/internal/web/challenge"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
	"github.com/planetwars/planetwars/tournament/replay"
)

// routeRules adds what a newcomer needs, which is all public.
func (s *Server) routeRules(mux *http.ServeMux) {
	mux.Handle("GET /api/rules", s.handle(s.rules))
	mux.Handle("GET /api/notice", s.handle(s.noticeAnswer))
	mux.Handle("GET /api/starters/{file}", s.handle(starterZip))
}

type rulesAnswer struct {
	Rules    replay.Rules  `json:"rules"`
	Starters []starterInfo `json:"starters"`
	Rates    rates         `json:"rates"`
}

type starterInfo struct {
	Language string `json:"language"`
	Strategy string `json:"strategy"`
}

// rates say how many of each an entrant may ask for in so many minutes.
type rates struct {
	Uploads    int `json:"uploads"`
	Challenges int `json:"challenges"`
	Minutes    int `json:"minutes"`
}

func (s *Server) rules(w http.ResponseWriter, r *request) error {
	if err := newQuery(r).check(); err != nil {
		return err
	}
	answer := rulesAnswer{
		Rules: s.lastLedger().Manifest().Rules,
		Rates: rates{upload.MaxPerPeriod, challenge.MaxPerPeriod, int(upload.RatePeriod.Minutes())},
	}
	for _, language := range starter.Languages() {
		found, _ := starter.Find(language) // It is listed.
		answer.Starters = append(answer.Starters, starterInfo{language, found.Strategy})
	}
	return writeJSON(w, http.StatusOK, answer)
}

func starterZip(w http.ResponseWriter, r *request) error {
	language, isZip := strings.CutSuffix(r.PathValue("file"), ".zip")
	found, err := starter.Find(language)
	if err != nil || !isZip {
		return refuse(http.StatusNotFound, "there is no such starter; there are %s.zip", strings.Join(starter.Languages(), ".zip, "))
	}
	content, err := found.Zip("mybot")
	if err != nil {
		return err
	}
	attach(w, "mybot-"+language+".zip")
	_, _ = w.Write(content) // It fails only if the client has gone.
	return nil
}
