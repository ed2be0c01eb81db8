package tune_test

import (
	"testing"

	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/tune"
)

// One parameter has a sharp peak, one has its best value past its range, and one has far to go
// up a gentle slope, whose end it may reach.
func TestTrendsTellAPeakFromALimitAndASlope(t *testing.T) {
	t.Parallel()
	params := parseAll("peak=10.0:0.0:100.0", "limit=50.0:0.0:100.0", "slope=5.0:0.0:100.0")
	harm := func(v referee.Params) float64 {
		miss := (v["peak"] - 60) / 100
		return 1.5*miss*miss + 0.004*(100-v["limit"]) + 0.001*(100-v["slope"])
	}
	counts := [3]map[tune.Trend]int{{}, {}, {}}
	for seed := range uint64(10) {
		for i, trend := range run(t, tuningOf(params, harm, seed)).Trends(params) {
			counts[i][trend]++
		}
	}
	peak, limit, slope := counts[0], counts[1], counts[2]
	if peak[tune.Settled] < 9 || limit[tune.AtLimit] < 9 || slope[tune.Moving] < 4 || slope[tune.Settled] > 2 {
		t.Errorf("over 10 seeds, the trends are %v", counts)
	}
}

func TestAPathThatTellsNothingHasNotSettled(t *testing.T) {
	t.Parallel()
	tuning := threeParams.tuning(0)
	tuning.Games = 40
	r := run(t, tuning)
	for _, step := range []struct {
		change func()
		want   tune.Trend
	}{{func() {}, tune.TooShort}, {func() { r.Trials.Decisive = 0 }, tune.Unmoved}, {func() { r.Searched = false }, tune.Unfinished}} {
		step.change()
		if got := r.Trends(tuning.Params)[0]; got != step.want {
			t.Errorf("got trend %d, want %d", got, step.want)
		}
	}
}
