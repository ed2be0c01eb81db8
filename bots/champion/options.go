package champion

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/bots/champion/internal/lookahead"
	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
)

const (
	maxEffort  = 10_000
	maxThreads = 256
)

// Options say how a champion plays. Start from [DefaultOptions].
type Options struct {
	// Level is 1 to 5. Level 5 is full strength, and the only one that takes an
	// effort. The others are opponents for learners.
	Level int
	// Effort is how much to think on each turn, from 1 to 10,000.
	Effort int
	// Threads is how many playouts run at once. It changes no move.
	Threads int
	// Weights replace some of the evaluation's, by name. The names are those of
	// the bot's present revision: a stronger one may have others.
	Weights map[string]int
}

// DefaultOptions returns the options with which the bot is measured.
func DefaultOptions() Options {
	return Options{Level: topLevel, Effort: DefaultEffort, Threads: 1}
}

// New returns a champion for one game, or says which option is wrong.
func (o Options) New(setup engine.Setup) (engine.Bot, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	return o.newBot(setup), nil
}

func (o Options) newBot(setup engine.Setup) engine.Bot {
	weights, effort := planner.DefaultWeights(), o.Effort
	if o.Level < topLevel {
		weights, effort = weightsAt(o.Level), 1
	}
	for _, p := range weights.Params() {
		if value, given := o.Weights[p.Name]; given {
			*p.Value = value
		}
	}
	return &bot{setup.TurnTime, lookahead.New(setup.Turns, weights, effort, o.Threads)}
}

func (o Options) check() error {
	switch {
	case o.Level < 1 || o.Level > topLevel:
		return fmt.Errorf("the level must be 1 to %d, not %d", topLevel, o.Level)
	case o.Effort < 1 || o.Effort > maxEffort:
		return fmt.Errorf("the effort must be 1 to %d, not %d", maxEffort, o.Effort)
	case o.Level < topLevel && o.Effort != DefaultEffort:
		return fmt.Errorf("only level %d takes an effort; level %d does not search", topLevel, o.Level)
	case o.Threads < 1 || o.Threads > maxThreads:
		return fmt.Errorf("the threads must be 1 to %d, not %d", maxThreads, o.Threads)
	}
	for _, name := range slices.Sorted(maps.Keys(o.Weights)) {
		if err := checkWeight(name, o.Weights[name]); err != nil {
			return err
		}
	}
	return nil
}

func checkWeight(name string, value int) error {
	var known []string
	for _, p := range new(planner.Weights).Params() {
		if p.Name != name {
			known = append(known, fmt.Sprintf("%s=%d", p.Name, p.Default))
			continue
		}
		if value < p.Min || value > p.Max {
			return fmt.Errorf("the weight %s must be %d to %d, not %d", name, p.Min, p.Max, value)
		}
		return nil
	}
	return fmt.Errorf("no weight is named %q; the weights and their defaults are %s", name, strings.Join(known, ", "))
}
