package play

import (
	"testing"

	"github.com/planetwars/planetwars/engine"
)

func TestTheUsualSizeOfAnOrder(t *testing.T) {
	t.Parallel()
	const threat = "F 2 70 1 0 9 2\n" // Planet 0 can spare 40.
	for _, test := range []struct {
		name, arena string
		turns       int
		draft       [][3]int
		target      int
		want        route
	}{
		{"what is needed", duel, 200, nil, 2, route{11, 11}},
		{"what is still needed", duel, 200, [][3]int{{0, 2, 4}}, 2, route{7, 7}},
		{"all, if none are needed", duel, 200, [][3]int{{0, 2, 11}}, 2, route{0, 89}},
		{"what is spare, if more are needed", duel + threat, 200, nil, 1, route{146, 40}},
		{"all, if none are spare", duel + threat, 200, [][3]int{{0, 2, 40}}, 1, route{146, 60}},
		{"enough for a later attack", duel + "F 2 30 1 2 10 5\n", 200, nil, 2, route{36, 36}},
		{"nothing for an attack after the end", duel + "F 2 30 1 2 10 5\n", 4, nil, 2, route{11, 11}},
	} {
		s := sit(t, untimed(test.arena, test.turns), engine.Player1, idle)
		if got := s.run(s.plan, command{Orders: test.draft, Source: new(0)}).(outlook).Routes[test.target]; got != test.want {
			t.Errorf("%s: got %+v, want %+v", test.name, got, test.want)
		}
	}
}

func TestTheOutlookComesTrue(t *testing.T) {
	t.Parallel()
	from := record(t, untimed(LadderMap, 40), "leaderattack", "max2")
	draft := command{Orders: triples(from.Turns[30].Orders[1])}
	from.Turns = from.Turns[:30]
	s := sit(t, from, engine.Player2, idle)
	foreseen := s.run(s.plan, draft).(outlook)
	draft.Pace = untilEnd
	s.run(s.endTurn, draft)

	landings := 0
	for planet, p := range foreseen.Planets {
		for _, l := range p.Landings {
			landings++
			if got := must(s.ending.game.StateAfter(30 + l.Turns)).Planets[planet]; got != (engine.Planet{Owner: l.Owner, Ships: l.Ships}) {
				t.Errorf("planet %d was to be %+v, and is %+v", planet, l, got)
			}
		}
	}
	if len(foreseen.Orders) == 0 || landings < 10 {
		t.Errorf("%d orders and %d landings show little", len(foreseen.Orders), landings)
	}
}
