// Package site holds what the results page shows of a folder, and answers its questions.
// The website and the static report both come from here; docs/formats.md describes the answers.
package site

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/tournament"
)

// A Reader keeps up with a folder. It is for one goroutine at a time.
type Reader struct {
	Dir    string
	Anchor string                         // It is the bot at Elo 0, if not the folder's own.
	Ledger func() (*course.Ledger, error) // It returns the same one until that changes.
	OnStep func(task string, done int)    // It may be nil.

	isTimeless bool // It saves the work of the ratings' history.

	folder *tournament.Folder
	index  *index
	ledger *course.Ledger // It is that of latest.
	latest *Snapshot      // It is nil if the folder has changed since.
}

// Read returns the folder as it stands. That is the same snapshot until something changes.
func (r *Reader) Read(ctx context.Context) (*Snapshot, error) {
	changed, err := r.update(ctx)
	if changed || err != nil {
		r.latest = nil
	}
	if err != nil {
		return nil, err
	}
	ledger, err := r.Ledger() // It is read after the bots, as a student is in it before their bot is entered.
	if err != nil {
		return nil, err
	}
	if r.latest != nil && ledger == r.ledger {
		return r.latest, nil
	}
	r.ledger = ledger
	r.latest = newSnapshot(r.Dir, r.index.freeze(), report.New(r.folder.Results(), ledger), r.folder.History())
	return r.latest, nil
}

func (r *Reader) update(ctx context.Context) (changed bool, err error) {
	if r.folder != nil {
		if changed, err := r.folder.Update(ctx); !errors.Is(err, tournament.ErrRewritten) {
			return changed, err
		}
	}
	if r.folder, err = tournament.NewFolder(r.Dir); err != nil {
		return false, err
	}
	r.index = newIndex()
	r.folder.Anchor, r.folder.OnStep, r.folder.KeepHistory = r.Anchor, r.OnStep, !r.isTimeless
	r.folder.OnMap, r.folder.OnGame = r.index.addMap, r.index.addGame
	return r.folder.Update(ctx)
}

// A Snapshot is a folder at one moment. It never changes, so any goroutine may use it.
type Snapshot struct {
	records
	dir     string
	name    string
	report  *report.Report
	history []tournament.Moment

	standings []tournament.Standing // The ranked come first, and then the former versions.
	places    []int                 // They are indexes into standings, by the bot's number.
}

func newSnapshot(dir string, r records, results *report.Report, history []tournament.Moment) *Snapshot {
	s := &Snapshot{records: r, dir: dir, name: dir, report: results, history: history}
	if absolute, err := filepath.Abs(dir); err == nil {
		s.name = filepath.Base(absolute)
	}

	s.standings = slices.Concat(results.Standings, results.Former)
	places := map[string]int{}
	for place, standing := range s.standings {
		places[report.LastingName(standing)] = place
	}
	for _, name := range s.bots {
		s.places = append(s.places, places[name])
	}
	return s
}

// Games returns how many have been played.
func (s *Snapshot) Games() int { return len(s.games) }

// Notes returns what the organiser should know about the roster.
func (s *Snapshot) Notes() []string { return s.report.Notes }

// label returns what the results call a bot, before any alias.
func (s *Snapshot) label(bot int32) string { return s.standings[s.places[bot]].Name }

func (s *Snapshot) isRanked(bot int32) bool { return s.places[bot] < len(s.report.Standings) }
