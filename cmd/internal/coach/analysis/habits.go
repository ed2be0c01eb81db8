package analysis

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Loss is a game that a bot lost.
type Loss struct {
	ID       string `json:"game"`
	Map      string `json:"map"`
	Opponent string `json:"opponent"`
	Command  string `json:"command"` // It shows the game.

	Loser engine.Player                  `json:"-"`
	Read  func() (*replay.Replay, error) `json:"-"`
}

// A Habit is one kind of mistake, over a bot's losses.
type Habit struct {
	Kind      Kind    `json:"kind"`
	Losses    int     `json:"losses"`    // In so many it is among the mistakes listed.
	Costliest int     `json:"costliest"` // In so many it is the costliest, or a forfeit.
	Example   Example `json:"example"`   // It is the one that cost most.
}

// An Example is a mistake, and the game in which it was made.
type Example struct {
	Loss
	Mistake
}

// Habits analyses losses on all cores, and returns their kinds of mistake. A forfeit comes
// first, and then the kind that was most often the costliest. It calls onDone, never
// twice at once, with the number of losses analysed.
func Habits(ctx context.Context, losses []Loss, onDone func(int)) ([]Habit, error) {
	mistakes := make([][]Mistake, len(losses))
	var mu sync.Mutex
	done := 0
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, loss := range losses {
		group.Go(func() (err error) {
			if mistakes[i], err = loss.mistakes(ctx); err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			done++
			onDone(done)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return tally(losses, mistakes), nil
}

// mistakes returns the loser's, the decisive one first.
func (l Loss) mistakes(ctx context.Context) ([]Mistake, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r, err := l.Read()
	if err != nil {
		return nil, err
	}
	a, err := Game(ctx, r, Options{Only: l.Loser})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(a.Mistakes, func(x, y Mistake) int { return forfeitFirst(x.Kind, y.Kind) })
	return a.Mistakes, nil
}

func forfeitFirst(a, b Kind) int {
	switch {
	case a == Forfeit && b != Forfeit:
		return -1
	case a != Forfeit && b == Forfeit:
		return 1
	}
	return 0
}

// tally is given each loss's mistakes, the decisive one first.
func tally(losses []Loss, mistakes [][]Mistake) []Habit {
	habits := []Habit{}
	for i, loss := range losses {
		counted := map[Kind]bool{}
		for rank, m := range mistakes[i] {
			if counted[m.Kind] {
				continue
			}
			counted[m.Kind] = true
			place := slices.IndexFunc(habits, func(h Habit) bool { return h.Kind == m.Kind })
			if place < 0 {
				place = len(habits)
				habits = append(habits, Habit{Kind: m.Kind})
			}
			habits[place].add(Example{loss, m}, rank == 0)
		}
	}
	slices.SortFunc(habits, func(a, b Habit) int {
		return cmp.Or(forfeitFirst(a.Kind, b.Kind), cmp.Compare(b.Costliest, a.Costliest), cmp.Compare(b.Losses, a.Losses), cmp.Compare(a.Kind, b.Kind))
	})
	return habits
}

func (h *Habit) add(e Example, isCostliest bool) {
	if h.Losses == 0 || e.Cost > h.Example.Cost {
		h.Example = e
	}
	h.Losses++
	if isCostliest {
		h.Costliest++
	}
}
