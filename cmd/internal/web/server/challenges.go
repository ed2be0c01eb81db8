package server

import (
	"net/http"

	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/web/challenge"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament/replay"
)

const mostTrialsListed = 5

func (s *Server) routeChallenges(mux *http.ServeMux) {
	mux.Handle("GET /api/challenges", s.handle(s.withInbox(forEntrant(s.listChallenges))))
	mux.Handle("POST /api/challenges", s.handle(s.withInbox(forEntrant(s.addChallenge))))
}

type challengesAnswer struct {
	Challenges []challenge.Challenge `json:"challenges"`
	Opponents  []challenge.Opponent  `json:"opponents"`

	// These are the sender's bots that can play.
	Version int             `json:"version,omitempty"`
	Trials  []upload.Upload `json:"trials"`
}

func (s *Server) listChallenges(w http.ResponseWriter, r *request) error {
	if err := newQuery(r).check(); err != nil {
		return err
	}
	ledger := s.lastLedger()
	own, err := upload.PresentVersion(ledger, r.holder.Entrant)
	if err != nil {
		return err
	}
	trials := s.options.Inbox.List(func(u upload.Upload) bool { return u.State == upload.Tried && s.maySee(r, u) }, mostTrialsListed)
	return writeJSON(w, http.StatusOK, challengesAnswer{s.challenges.List(r.holder.Entrant), challenge.Opponents(ledger), own.Version, trials})
}

func (s *Server) addChallenge(w http.ResponseWriter, r *request) (err error) {
	q := newQuery(r)
	opponent, bundled, trial := q.text("opponent"), q.text("bundled"), q.text("trial")
	if (opponent == "") == (bundled == "") {
		q.fail("give either opponent or bundled")
	}
	if err := q.check(); err != nil {
		return err
	}
	asked := challenge.Request{Entrant: r.holder.Entrant, Opponent: challenge.Opponent{Name: opponent + bundled, Bundled: bundled != ""}}
	if trial != "" {
		if asked.Trial, err = s.options.Inbox.Trial(func(u upload.Upload) bool { return s.maySee(r, u) }, trial); err != nil {
			return err
		}
	}
	added, err := s.challenges.Add(s.lastLedger(), asked)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusAccepted, added)
}

// A view adds challenges to the games that can be watched, fetched and analyzed. Only its
// challenger is told a challenge's id, and whoever they give it to sees no bot's output.
type view struct {
	*site.View
	request *request
}

func (v view) Replay(id string) (*replay.Replay, error) {
	played, mask, err := v.challenge(id)
	if played == nil && err == nil {
		return v.View.Replay(id)
	} else if err != nil {
		return nil, err
	}
	return mask.Replay(played), nil
}

func (v view) Page(id string) (viewer.Game, error) {
	played, mask, err := v.challenge(id)
	if played == nil && err == nil {
		return v.View.Page(id)
	} else if err != nil {
		return viewer.Game{}, err
	}
	game := site.PageOf(played, mask)
	game.Headline += " This game is unrated."
	return game, nil
}

// challenge returns a nil replay if no challenge has the id.
func (v view) challenge(id string) (*replay.Replay, alias.Mask, error) {
	game, found := v.request.challenges.Game(id)
	if !found {
		return nil, alias.Mask{}, nil
	}
	played, err := game.Replay()
	return played, alias.Mask{Reads: func(bot string) bool { return bot == game.Bot && v.request.maySee(game.Entrant) }}, err
}
