package checkup_test

import (
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/coach/checkup"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

func TestACheckThatRunsOutOfTimeStillHasAVerdict(t *testing.T) {
	check := checkup.Check{Rules: replay.Rules{Turns: 200}, Limit: time.Nanosecond}
	check.Bot.Name = "slow"
	check.Bot.New = func(engine.Setup) engine.Bot {
		return engine.BotFunc(func(*engine.State) []engine.Order { return nil })
	}
	var out strings.Builder
	result, err := check.Run(t.Context(), &out)
	if !result.Passed || err != nil || !strings.Contains(out.String(), "0 of its 4 games") || !strings.Contains(out.String(), "as far as it was checked") {
		t.Errorf("got %v, %v, and:\n%s", result, err, &out)
	}
}
