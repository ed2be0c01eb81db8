package tournament

import (
	"cmp"
	"context"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/internal/chore"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/rating"
)

// A Follower keeps up with a folder while runs add to it, and reads each game only once.
// Set its fields before the first [Follower.Update]. It is for one goroutine at a time.
type Follower struct {
	Dir    string
	Anchor string // the bot at Elo 0, if not the folder's own

	// These, if not nil, are told of each map and game that is read. A map comes before
	// the games that have its id, unless the folder has lost it. A league's bots are
	// named NAME@N, even while they are the latest.
	OnMap   func(id string, start *engine.State)
	OnGame  func(*Game)
	OnChore func(Chore)

	tail    store.Tail
	history []milestone
}

// ErrRewritten reports that what a [Follower] has read is no longer so, as when a bot is
// renamed or the folder is mended. Start again with a new one.
var ErrRewritten = store.ErrRewritten

// Update reads what is new, and reports whether the results may have changed. After any
// error but [ErrRewritten] it may be called again, and goes on from where it stopped.
func (f *Follower) Update(ctx context.Context) (changed bool, err error) {
	return f.tail.Read(f.Dir, chore.NewPacer(ctx, f.OnChore), store.TailVisitor{Map: f.visitMap, Game: f.visitGame})
}

func (f *Follower) visitMap(m *store.Map) error {
	if f.OnMap == nil {
		return nil
	}
	start, err := protocol.Parse([]byte(m.Text))
	if err != nil {
		return err
	}
	f.OnMap(m.ID, start)
	return nil
}

func (f *Follower) visitGame(g *store.Game, start, end, length int64) {
	if f.OnGame != nil {
		f.OnGame((*Game)(g))
	}
	spacing := milestoneSpacing(length)
	isPassed := func(m milestone) bool { return !m.spans(spacing) }
	if here := (milestone{start: start, end: end}); here.spans(spacing) {
		f.history = slices.DeleteFunc(f.history, isPassed)
		here.Moment = f.moment()
		f.history = append(f.history, here)
	}
}

// Results returns those of the games read so far; later updates do not change them. It
// must follow an update that succeeded.
func (f *Follower) Results() (*Results, error) {
	folder := &Folder{&store.Folder{Dir: f.Dir, Ledger: f.tail.Ledger.Snapshot()}}
	if f.Anchor == "" {
		return folder.Results(), nil
	}
	return folder.ResultsFrom(f.Anchor)
}

// A Moment is the ratings as they stood after the folder's first so many games.
type Moment struct {
	Games int
	// Ratings has each entrant's latest version that had played, under the name that
	// [Follower.OnGame] gives it. Without an anchor, their mean is 0. It is empty if the
	// anchor had not played.
	Ratings map[string]rating.Rating
}

// History returns up to 32 moments, evenly spread over the games read so far. They are the
// same whether the folder was read at once or as it grew.
func (f *Follower) History() (moments []Moment) {
	spacing := milestoneSpacing(f.tail.GamesLength())
	for _, m := range f.history {
		if m.spans(spacing) {
			moments = append(moments, m.Moment)
		}
	}
	return moments
}

// A milestone is a moment, with the bytes that its last game fills in the journal. Spacing
// by bytes, whose number is known before the games are read, wastes no fit.
type milestone struct {
	Moment
	start, end int64
}

func (m milestone) spans(spacing int64) bool { return m.start/spacing != m.end/spacing }

// milestoneSpacing only ever doubles, so a longer journal's milestones are among those of
// a shorter one.
func milestoneSpacing(length int64) int64 {
	const mostMoments = 32
	spacing := int64(1)
	for length/spacing > mostMoments {
		spacing *= 2
	}
	return spacing
}

func (f *Follower) moment() Moment {
	l := f.tail.Ledger
	m := Moment{Games: l.Games(), Ratings: map[string]rating.Rating{}}
	anchor := storedAnchor(l)
	if f.Anchor != "" {
		anchor = l.Manifest.Find(f.Anchor)
	}
	if anchor != noAnchor && l.Tallies[anchor].Games() == 0 {
		return m
	}
	played := newField(l)
	played.current = played.latestVersions()
	ratings := played.rate(anchor)
	for _, number := range played.current {
		m.Ratings[played.bot(number).Name] = ratings[played.players[number]]
	}
	return m
}

// latestVersions returns the number of each entrant's present version or, if that is yet to play,
// of their last that has.
func (f *field) latestVersions() (numbers []int) {
	entrant := func(number int) string { return cmp.Or(f.bot(number).Entrant, f.bot(number).Name) }
	latest := map[string]int{}
	for number := range f.players {
		latest[entrant(number)] = max(latest[entrant(number)], f.bot(number).Version)
	}
	for _, number := range f.current {
		latest[entrant(number)] = f.bot(number).Version
	}
	for number := range f.players {
		if f.bot(number).Version == latest[entrant(number)] {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
