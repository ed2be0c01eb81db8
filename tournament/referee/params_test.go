package referee_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
)

func TestParamsFillACommand(t *testing.T) {
	params := referee.Params{"r": -3, "TINY": 1e-7, "Z": math.Copysign(0, -1)}
	given := process.Command{
		Args: []string{"bot", "--r={r},{r}", "{R}", "${r}", "{TINY}", "{Z}", "PLANETWARS_PARAM_R=9"},
		Env:  []string{"X={r}", "PLANETWARS_PARAM_Z=9"},
	}
	want := process.Command{
		Args: []string{"bot", "--r=-3,-3", "{R}", "${r}", "0.0000001", "0", "PLANETWARS_PARAM_R=-3"},
		Env:  []string{"X=-3", "PLANETWARS_PARAM_Z=0", "PLANETWARS_PARAM_R=-3", "PLANETWARS_PARAM_TINY=0.0000001", "PLANETWARS_PARAM_r=-3"},
	}
	if diff := cmp.Diff(want, params.Apply(given)); diff != "" || given.Args[4] != "{TINY}" {
		t.Errorf("it left %q, and gave:\n%s", given.Args, diff)
	}
}

// A worker takes parameters from the network.
func TestParamsCanOnlyBeNumbersWithPlainNames(t *testing.T) {
	for _, params := range []referee.Params{{"a=b": 1}, {"": 1}, {"a\n": 1}, {"1a": 1}, {"a": math.Inf(1)}, {"a": 1, "A": 2}} {
		if _, err := (referee.Player{}).With(params); err == nil {
			t.Errorf("%q was accepted", params)
		}
	}
}
