// Package challenge plays the unrated games that a league's entrants ask for on its website.
// They are kept only in memory, so nothing of them can enter the results.
package challenge

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
	"github.com/planetwars/planetwars/tournament/replay"
)

// MaxPerPeriod is how many challenges an entrant may make in [upload.RatePeriod].
const MaxPerPeriod = 10

const (
	workers    = 2
	maxWaiting = 100
	gameTime   = 10 * time.Minute // It is for both builds and the game.

	// Only an entrant's latest are kept, and the oldest of anyone's go if the replays take more.
	mostKept     = MaxPerPeriod
	maxKeptBytes = 128 << 20
)

// A Challenge is one game, as the entrant who asked for it sees it.
type Challenge struct {
	ID      string    `json:"id"`
	Bots    [2]string `json:"bots"` // They are public names.
	Asked   time.Time `json:"asked"`
	State   State     `json:"state"`
	Summary string    `json:"summary"`
}

// A State says how far a challenge has come.
type State string

// The states.
const (
	Waiting State = "waiting"
	Playing State = "playing"
	Played  State = "played"
	Failed  State = "failed"
)

// A Queue plays a few challenges at a time, and keeps the latest. It is safe for concurrent use.
type Queue struct {
	now     func() time.Time
	waiting chan *entry

	mu      sync.Mutex
	entries []*entry               // The oldest is first.
	recent  map[string][]time.Time // It says when each entrant last asked, oldest first.
}

// An entry's challenge and game are guarded by the queue's lock.
type entry struct {
	Challenge
	match match
	game  Game
}

func (e *entry) isOver() bool { return e.State == Played || e.State == Failed }

// A Game is a challenge that has been played.
type Game struct {
	Entrant, Bot string // They are the challenger, and their bot's name in the replay.
	compressed   []byte
}

// Replay returns the game under public names, with none of the opponent's output.
func (g Game) Replay() (*replay.Replay, error) { return replay.Read(bytes.NewReader(g.compressed)) }

// NewQueue returns one that plays nothing until it is run.
func NewQueue() *Queue {
	return &Queue{now: time.Now, waiting: make(chan *entry, maxWaiting), recent: map[string][]time.Time{}}
}

// Add has a challenge in the ledger's league wait its turn, or returns an [upload.Rejection].
func (q *Queue) Add(ledger *course.Ledger, r Request) (Challenge, error) {
	m, err := newMatch(ledger, r)
	if err != nil {
		return Challenge{}, err
	}
	const usualGame = 5 * time.Second
	q.mu.Lock()
	defer q.mu.Unlock()
	now := q.now()
	periodStart := now.Add(-upload.RatePeriod)
	recent := slices.DeleteFunc(slices.Clone(q.recent[r.Entrant]), func(t time.Time) bool { return !t.After(periodStart) })
	switch {
	case slices.ContainsFunc(q.entries, func(e *entry) bool { return e.game.Entrant == r.Entrant && !e.isOver() }):
		return Challenge{}, tooOften(usualGame, "your last challenge has not ended")
	case len(recent) >= MaxPerPeriod:
		return Challenge{}, tooOften(recent[0].Sub(periodStart), fmt.Sprintf("you have reached the limit of %d challenges in %v minutes", MaxPerPeriod, upload.RatePeriod.Minutes()))
	case len(q.waiting) == cap(q.waiting):
		return Challenge{}, tooOften(usualGame, "too many challenges are waiting")
	}
	e := &entry{match: m, game: Game{Entrant: r.Entrant, Bot: m.sides[m.seat].name}, Challenge: Challenge{
		ID: upload.NewID(), Bots: [2]string{m.sides[0].name, m.sides[1].name}, Asked: now.UTC().Truncate(time.Second),
		State: Waiting, Summary: "It is waiting its turn.",
	}}
	q.entries, q.recent[r.Entrant] = append(q.entries, e), append(recent, now)
	q.waiting <- e
	return e.Challenge, nil
}

func tooOften(wait time.Duration, reason string) error {
	return upload.Rejection{Kind: upload.TooOften, Reason: reason, RetryAfter: wait}
}

// Run plays challenges until ctx is done, under the options of the league's inbox.
func (q *Queue) Run(ctx context.Context, o upload.Options) {
	var working sync.WaitGroup
	defer working.Wait()
	for range workers {
		working.Go(func() {
			for {
				select {
				case <-ctx.Done():
					return
				case e := <-q.waiting:
					q.work(ctx, o, e)
				}
			}
		})
	}
}

func (q *Queue) work(ctx context.Context, o upload.Options, e *entry) {
	q.update(e, Playing, "It is being played.", nil)
	limited, cancel := context.WithTimeout(ctx, gameTime)
	defer cancel()
	var compressed []byte
	played, err := e.match.play(limited, o)
	if err == nil {
		compressed, err = played.Compressed()
	}
	switch {
	case err == nil:
		q.update(e, Played, say.Headline(played.Result), compressed)
	case ctx.Err() != nil:
	case limited.Err() != nil:
		q.update(e, Failed, fmt.Sprintf("It did not end within %v minutes.", gameTime.Minutes()), nil)
	default: // The cause may name a file or a student, or quote the opponent's build.
		o.Say(fmt.Sprintf("warning: a challenge by %s cannot be played: %v", e.game.Entrant, err))
		q.update(e, Failed, "It cannot be played; the organiser has been told why.", nil)
	}
}

// update also drops the challenges that there is no room for.
func (q *Queue) update(e *entry, state State, summary string, compressed []byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	e.State, e.Summary, e.game.compressed = state, summary, compressed
	var kept []*entry
	counts, total := map[string]int{}, 0
	for _, e := range slices.Backward(q.entries) {
		counts[e.game.Entrant]++
		if counts[e.game.Entrant] <= mostKept && total+len(e.game.compressed) <= maxKeptBytes {
			kept, total = append(kept, e), total+len(e.game.compressed)
		}
	}
	slices.Reverse(kept)
	q.entries = kept
}

// List returns an entrant's challenges, newest first.
func (q *Queue) List(entrant string) []Challenge {
	q.mu.Lock()
	defer q.mu.Unlock()
	challenges := []Challenge{}
	for _, e := range slices.Backward(q.entries) {
		if e.game.Entrant == entrant {
			challenges = append(challenges, e.Challenge)
		}
	}
	return challenges
}

// Game returns the challenge with an id, if that has been played.
func (q *Queue) Game(id string) (Game, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, e := range q.entries {
		if e.ID == id && e.State == Played {
			return e.game, true
		}
	}
	return Game{}, false
}
