// Package show makes the show for a contest's last lecture: its best games, and then its standings.
//
// Why a game was chosen tells who wins it, or who leads the table. So the games come in an order
// that means nothing, and the page gives the reasons only after the standings.
package show

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/coach/analysis"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Show is the data of its page. It has only public names, and nothing that a bot wrote.
type Show struct {
	Name      string     `json:"name"`
	Played    int        `json:"played"`
	Games     []Game     `json:"games"`
	Standings []Standing `json:"standings"` // The best is first.

	Notes []string `json:"-"` // They are for the presenter, and give nothing away.
}

// A Game is one that the show plays.
type Game struct {
	Data    viewer.Game       `json:"data"`
	Chances []analysis.Chance `json:"chances"` // They are player 1's, for each frame.
	Winner  engine.Player     `json:"winner"`
	Reason  string            `json:"reason"`
}

// A Standing is an entrant's place.
type Standing struct {
	Rank   int    `json:"rank"`
	Name   string `json:"name"`
	Figure string `json:"figure"` // It is the score or the rating by which it is ranked.

	// Its true place lies between these. They are equal unless it is in a tie.
	Best  int `json:"best"`
	Worst int `json:"worst"`
}

// New makes the show of the folder in dir, which has been read. It refuses results that are not final.
func New(ctx context.Context, dir string, folder *tournament.Folder, ledger *course.Ledger) (*Show, error) {
	if folder.Manifest().Tuning != nil {
		return nil, fmt.Errorf("%s holds a tuning, and a show is of a league or a tournament", dir)
	}
	results := report.New(folder.Results(), ledger)
	public := results.Public()
	if err := errors.Join(checkFinal(public), ledger.CheckSettled()); err != nil {
		return nil, fmt.Errorf("%s cannot be presented yet: %w", dir, err)
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	s := &Show{Name: filepath.Base(absolute), Played: results.Games, Games: []Game{}}
	s.addStandings(public.Standings)

	c := &chooser{dir: dir, standings: results.Standings}
	picks, err := c.choose(ctx, folder.Games())
	if err != nil {
		return nil, err
	}
	s.Notes = append(s.Notes, c.damaged...)
	if len(picks) == 0 {
		s.Notes = append(s.Notes, "the show has only the standings, as no game is fit for it: it needs the replay of one that was won by play")
	}
	slices.SortFunc(picks, func(a, b pick) int { return strings.Compare(a.id, b.id) })
	for _, p := range picks {
		if err := s.addGame(ctx, p); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// checkFinal lets hidden standings pass, as the show is the organiser's way to reveal them.
func checkFinal(r *report.Report) error {
	switch {
	case len(r.Standings) == 0:
		return errors.New("no game has been played")
	case r.Unplayed > 0:
		return fmt.Errorf("its run is unfinished, with %s to play", text.Count(r.Unplayed, "game"))
	case r.WeakLink != nil:
		return fmt.Errorf("too few games link %s with %s to rank them", text.Line(r.WeakLink.Bots[0]), text.Line(r.WeakLink.Bots[1]))
	case len(r.Waiting) > 0:
		return fmt.Errorf("version %d of %s has not played; run the league first", r.Waiting[0].Version, text.Line(r.Waiting[0].Name))
	}
	return nil
}

func (s *Show) addStandings(public []tournament.Standing) {
	provisional, sharing := 0, map[int]int{}
	for _, p := range public {
		sharing[p.Rank]++
	}
	for _, p := range public {
		row := Standing{p.Rank, p.Name, fmt.Sprintf("%+d Elo", int(math.Round(p.Elo))), p.Rank, p.Rank + sharing[p.Rank] - 1}
		if inFinals := p.BestRank > 0; inFinals {
			row.Figure, row.Best, row.Worst = fmt.Sprintf("%.1f%%", 100*p.Score()), p.BestRank, max(p.WorstRank, row.Worst)
		} else if p.Provisional {
			provisional++
		}
		s.Standings = append(s.Standings, row)
	}
	if provisional > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("the standings rest on %s, which more games may move", text.Count(provisional, "provisional rating")))
	}
}

// addGame takes nothing from the replay but its start and its orders.
func (s *Show) addGame(ctx context.Context, p pick) error {
	chances, err := analysis.Curve(ctx, p.replay)
	if err != nil {
		return err
	}
	data := viewer.Game{
		Map: p.row.Map, Bots: [2]string{s.Standings[p.places[0]].Name, s.Standings[p.places[1]].Name},
		Start: p.replay.Start, Replay: p.replay,
	}
	for _, turn := range p.replay.Turns {
		data.Turns = append(data.Turns, replay.Turn{Orders: turn.Orders})
	}
	s.Games = append(s.Games, Game{Data: data, Chances: chances, Winner: p.row.Winner, Reason: p.reason})
	return nil
}
