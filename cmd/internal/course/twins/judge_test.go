package twins

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/coach/starter"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A class makes entrants whose files are named by a word.
type class struct {
	*testing.T
	quiz  *quiz
	known []*subject
}

func newClass(t *testing.T) class {
	t.Helper()
	q, err := newQuiz(t.Context(), replay.DefaultRules())
	if err != nil {
		t.Fatal(err)
	}
	known, err := publicBots(t.Context(), q, rundir.Manifest{})
	if err != nil {
		t.Fatal(err)
	}
	return class{t, q, known}
}

func (c class) entrant(name, files string, newBot func(engine.Setup) engine.Bot) *subject {
	s := &subject{name: name, files: files}
	if err := c.quiz.put(c.Context(), referee.Player{New: newBot}, s); err != nil {
		c.Fatal(err)
	}
	return s
}

func playing(orders func(*engine.State) []engine.Order) func(engine.Setup) engine.Bot {
	return func(engine.Setup) engine.Bot { return engine.BotFunc(orders) }
}

// raider sends some ships from each planet that has more to the first that it does not own.
func raider(ships int) func(*engine.State) []engine.Order {
	return func(s *engine.State) (orders []engine.Order) {
		target := slices.IndexFunc(s.Planets, func(p engine.Planet) bool { return p.Owner != engine.Me })
		for source, p := range s.Planets {
			if p.Owner == engine.Me && p.Ships > ships {
				orders = append(orders, engine.Order{Source: source, Destination: target, Ships: ships})
			}
		}
		return orders
	}
}

// mixed plays one way on every nth turn, and otherwise another.
func mixed(n int, nth, usual func(*engine.State) []engine.Order) func(engine.Setup) engine.Bot {
	return playing(func(s *engine.State) []engine.Order {
		if s.Turn%n == n-1 {
			return nth(s)
		}
		return usual(s)
	})
}

// outline leaves out a report's counts.
func outline(r *Report) (lines []string) {
	for _, g := range r.Twins {
		words := []string{fmt.Sprint("twins ", g.Bots)}
		for _, e := range g.Evidence {
			words = append(words, e.Kind)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	for _, e := range r.Similar {
		lines = append(lines, fmt.Sprint("similar ", e.Bots))
	}
	for _, s := range r.Starters {
		lines = append(lines, s.Bot+" plays as "+s.PlaysAs)
	}
	for _, u := range r.Unjudged {
		lines = append(lines, u.Bot+" is unjudged")
	}
	return lines
}

func TestJudge(t *testing.T) {
	c := newClass(t)
	max2, err := bots.Parse("max2")
	if err != nil {
		t.Fatal(err)
	}
	plain, tuned := starter.DefaultParams().Orders, playing(starter.Params{Reserve: 0, Reach: 20}.Orders)
	raid, idle := playing(raider(3)), playing(raider(1e6))
	illegal := func(*engine.State) []engine.Order { return []engine.Order{{Source: -1}} }
	var ring, crowd []*subject
	for i := range 10 {
		ring = append(ring, c.entrant(fmt.Sprint(i), fmt.Sprint(i), raid))
		crowd = append(crowd, c.entrant(fmt.Sprint(i), fmt.Sprint(i), mixed(30+i, raider(4+i), raider(3))))
	}
	for _, test := range []struct {
		name     string
		entrants []*subject
		want     []string
	}{
		{
			"many copies do not make their orders usual", ring,
			[]string{"twins [0 1 2 3 4 5 6 7 8 9] same_orders"},
		},
		{"orders that much of the field gives are no evidence", crowd, nil},
		{
			"a changed copy joins the group of its original",
			[]*subject{c.entrant("a", "x", raid), c.entrant("b", "x", raid), c.entrant("c", "y", mixed(20, raider(4), raider(3))), c.entrant("d", "z", playing(raider(5)))},
			[]string{"twins [a b c] same_files same_orders similar_orders"},
		},
		{
			"a larger change is only similar",
			[]*subject{c.entrant("a", "x", raid), c.entrant("b", "y", mixed(4, raider(4), raider(3)))},
			[]string{"similar [a b]"},
		},
		{
			"a copy that forfeits late is judged by what it answered",
			[]*subject{c.entrant("a", "x", raid), c.entrant("b", "y", mixed(40, illegal, raider(3)))},
			[]string{"twins [a b] similar_orders"},
		},
		{
			"starters are no twins",
			[]*subject{c.entrant("a", "x", playing(plain)), c.entrant("b", "x", playing(plain))},
			[]string{"a plays as the starter", "b plays as the starter"},
		},
		{
			"those that play as a bundled bot are twins only by their files",
			[]*subject{c.entrant("a", "x", max2.New), c.entrant("b", "x", max2.New), c.entrant("c", "y", max2.New)},
			[]string{"twins [a b] same_files", "a plays as max2", "b plays as max2", "c plays as max2"},
		},
		{
			"the same numbers in the starter are only similar",
			[]*subject{c.entrant("a", "x", tuned), c.entrant("b", "y", tuned)},
			[]string{"similar [a b]"},
		},
		{
			"so is the same small edit",
			[]*subject{c.entrant("a", "x", mixed(8, raider(3), plain)), c.entrant("b", "y", mixed(8, raider(3), plain))},
			[]string{"similar [a b]"},
		},
		{
			"unless some of them have the same files",
			[]*subject{c.entrant("a", "x", tuned), c.entrant("b", "y", tuned), c.entrant("c", "y", tuned)},
			[]string{"twins [a b c] same_files same_orders"},
		},
		{
			"to do nothing alike is no evidence",
			[]*subject{c.entrant("a", "x", idle), c.entrant("b", "y", idle), c.entrant("c", "z", playing(illegal)), {name: "d"}, {name: "e"}},
			[]string{"a is unjudged", "b is unjudged", "c is unjudged", "d is unjudged", "e is unjudged"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, outline(judge(c.quiz.positions, test.entrants, c.known))); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestPlainNamesAreDistinctAndStayInTheirFolder(t *testing.T) {
	uses := plainNames{}
	var got []string
	for _, name := range []string{"main.py", "2-main.py", "Main.py", "..", "../a b", "-rf", "José"} {
		got = append(got, uses.take(name))
	}
	if diff := cmp.Diff([]string{"main.py", "2-main.py", "2-2-Main.py", "_.", "_._a_b", "_rf", "José"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
