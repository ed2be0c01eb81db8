package tournament

import (
	"slices"

	"github.com/planetwars/planetwars/tournament/rating"
)

// passMilestone notes the ratings after a game, if its line lies at a milestone of a journal
// of the given length.
func (f *Folder) passMilestone(here milestone, length int64) {
	spacing := milestoneSpacing(length)
	if here.spans(spacing) {
		f.history = slices.DeleteFunc(f.history, func(m milestone) bool { return !m.spans(spacing) })
		here.Moment = f.moment()
		f.history = append(f.history, here)
	}
}

// A Moment is the ratings as they stood after the folder's first so many games.
type Moment struct {
	Games int
	// Ratings has each entrant's latest version that had played, under the name that
	// [Folder.OnGame] gives it. Without an anchor, their mean is 0. It is empty if the
	// anchor had not played.
	Ratings map[string]rating.Rating
}

// History returns up to 32 moments, evenly spread over the games read so far. They are the
// same whether the folder was read at once or as it grew.
func (f *Folder) History() (moments []Moment) {
	spacing := milestoneSpacing(f.reader.GamesLength())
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

func (f *Folder) moment() Moment {
	l := f.reader.Ledger
	m := Moment{Games: l.Games(), Ratings: map[string]rating.Rating{}}
	anchor := f.anchor()
	if anchor != noAnchor && !hasPlayed(l, anchor) {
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
	entrant := func(number int) string { return f.bot(number).EntrantName() }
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
