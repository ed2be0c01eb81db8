package lookahead

import (
	"math/rand/v2"

	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
)

// Shares here are fractions of [planner.One].
const (
	// memoryShare of a style's surprise is kept from one turn to the next.
	memoryShare = 850
	// halfSurprise is the mispredicted ships that count as half the most that a
	// turn can surprise.
	halfSurprise = 30
	// leastBelief is the claim of the worst style; the best has planner.One more.
	leastBelief = 200
)

// longShots is how many of the enemy's other plans are tried as its reply.
const longShots = 3

// A style is one way in which the enemy might play.
type style struct {
	name      string
	weights   planner.Weights
	plan      planner.Plan // It is for the turn last predicted.
	surprise  int          // This is how far its predictions have been out, the latest counting most.
	scenarios int          // It has had so many on this turn.
}

// An opponent guesses at the enemy's play, in the styles that have best foretold it.
type opponent struct {
	styles []style

	// These are of the turn last predicted.
	view      *engine.State  // It is the enemy's, and nil before the first prediction.
	rng       *rand.Rand     // It is seeded by the turn, so that a game can be repeated.
	longShots []planner.Plan // They are nil until they are needed.
}

func newOpponent(ours planner.Weights) opponent {
	var o opponent
	for i, w := range riskProfiles(ours) {
		o.styles = append(o.styles, style{name: profileNames[i], weights: w})
	}
	return o
}

// predict works out what the enemy would do now in each style.
func (o *opponent) predict(pl *planner.Planner, s *engine.State) {
	o.view = s.Clone()
	o.view.SwapSides()
	o.rng = rand.New(rand.NewPCG(uint64(s.Turn), 0))
	o.longShots = nil
	for i := range o.styles {
		st := &o.styles[i]
		st.plan = pl.Quick(o.view, &st.weights)
	}
	o.restartScenarios()
}

// observe compares the last turn's predictions with the fleets that the enemy
// launched on it.
func (o *opponent) observe(s *engine.State) {
	if o.view == nil || o.view.Board != s.Board || o.view.Turn != s.Turn-1 {
		return
	}
	for i := range o.styles {
		st := &o.styles[i]
		ships := shipsMispredicted(s, st.plan.Orders)
		st.surprise = st.surprise*memoryShare/planner.One + planner.One*ships/(ships+halfSurprise)
	}
}

// shipsMispredicted sums, over the planets, the difference between the ships that
// the enemy was to send there and those that it has just sent.
func shipsMispredicted(s *engine.State, predicted []engine.Order) (ships int) {
	excess := make([]int, len(s.Planets))
	for _, f := range s.Fleets {
		if f.Owner == engine.Enemy && f.Remaining == f.Trip-1 {
			excess[f.Destination] += f.Ships
		}
	}
	for _, o := range predicted {
		if landed := s.Board.Distance(o.Source, o.Destination) == 1; !landed {
			excess[o.Destination] -= o.Ships
		}
	}
	for _, n := range excess {
		ships += abs(n)
	}
	return ships
}

func (o *opponent) bestStyle() *style {
	best := &o.styles[0]
	for i := range o.styles {
		if o.styles[i].surprise < best.surprise {
			best = &o.styles[i]
		}
	}
	return best
}

// likeliest returns the enemy's plan in the style that has foretold it best.
func (o *opponent) likeliest() planner.Plan { return o.bestStyle().plan }

// belief returns a style's claim on the scenarios. None is ever ruled out.
func (o *opponent) belief(st *style) int {
	const one = planner.One
	fit := one * one / (one + st.surprise - o.bestStyle().surprise)
	return leastBelief + fit*fit*fit/(one*one)
}

// nextStyle shares the scenarios out in proportion to belief, by Sainte-Laguë's method.
func (o *opponent) nextStyle() *style {
	next := &o.styles[0]
	for i := range o.styles {
		st := &o.styles[i]
		if o.belief(st)*(2*next.scenarios+1) > o.belief(next)*(2*st.scenarios+1) {
			next = st
		}
	}
	return next
}

// A scenario is one guess at how the enemy will play.
type scenario struct {
	name         string
	reply        []engine.Order  // The enemy gives these on this turn.
	ours, theirs planner.Weights // The sides play by these on later turns.
	turns        int             // It is played out for so many.
}

// restartScenarios makes the next scenario a turn's first.
func (o *opponent) restartScenarios() {
	for i := range o.styles {
		o.styles[i].scenarios = 0
	}
}

// scenario returns the turn's next scenario, given how many it has had. Against a
// single guess, the best plan is a trap for exactly that guess. So a style is
// varied each time that it is used again. In one scenario of four the enemy waits to see
// our move, which punishes most gambles, and in another its reply is a long shot.
func (o *opponent) scenario(pl *planner.Planner, before int) scenario {
	st := o.nextStyle()
	sc := scenario{name: st.name, reply: st.plan.Orders, theirs: st.weights}
	if st.scenarios > 0 {
		sc.theirs = varied(st.weights, o.rng)
		sc.reply = pl.Quick(o.view, &sc.theirs).Orders
	}
	st.scenarios++
	switch before % 4 {
	case 1:
		sc.reply = nil
	case 3:
		sc.name += ", a long shot"
		sc.reply = o.longShot(pl, 1+before/4)
	}
	return sc
}

// longShot returns one of the replies that the enemy would rank below its best.
func (o *opponent) longShot(pl *planner.Planner, rank int) []engine.Order {
	if o.longShots == nil {
		o.longShots = pl.Alternatives(o.view, &o.bestStyle().weights, longShots)
	}
	return o.longShots[rank%len(o.longShots)].Orders
}
