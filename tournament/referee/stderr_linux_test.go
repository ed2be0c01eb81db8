package referee_test

import (
	"fmt"
	"testing"

	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

func TestALineLoggedAfterGoStaysInItsTurn(t *testing.T) {
	t.Parallel()
	logger := referee.Player{Name: "logger"}
	logger.Command.Args = []string{"sh", "-c", `while read line; do
		[ "$line" = go ] || continue
		turn=$((turn + 1))
		echo "before $turn" >&2
		echo go
		i=0; while [ $i -lt 100 ]; do i=$((i + 1)); done
		printf 'after ' >&2
		echo $turn >&2
	done`}
	for name, rival := range map[string]referee.Player{"local": waiter, "quick": child(), "slow": child("each sleep 20")} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := newGame(logger, rival)
			g.Rules.Turns = 10
			for i, turn := range record(t, g).Turns {
				if want := fmt.Sprintf("before %d\nafter %[1]d\n", i+1); turn.Stderr != [2]string{want, ""} {
					t.Errorf("turn %d has stderr %q, want %q", i+1, turn.Stderr, want)
				}
			}
		})
	}
}

func TestABotThatLogsOnlyAfterGoIsWaitedForFromItsFirstTurn(t *testing.T) {
	t.Parallel()
	for i, turn := range record(t, newGame(waiter, child("after compute 1", "after log NOW"))).Turns {
		if want := fmt.Sprintln(i + 1); turn.Stderr[1] != want {
			t.Errorf("turn %d has stderr %q, want %q", i+1, turn.Stderr[1], want)
		}
	}
}

func TestABotThatNeverRestsDoesNotHoldUpTheGame(t *testing.T) {
	t.Parallel()
	r := record(t, newGame(child("start spinners 1", "after log NOW"), waiter))
	checkFault(t, r.Result, replay.Fault{})
}
