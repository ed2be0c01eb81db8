package process_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament/internal/affinity"
	"github.com/planetwars/planetwars/tournament/process"
)

func TestOnlyAPlainProgramSharesItsStartersCoreAndHasLooseTimers(t *testing.T) {
	if runtime.NumCPU() == 1 {
		t.Skip("there is only one core")
	}
	const script = `read slack </proc/$$/timerslack_ns
		while read key value; do [ $key = Cpus_allowed_list: ] && echo $value $slack; done </proc/$$/status; true`
	settings := func(plain bool) (cores, slack string) {
		var out strings.Builder
		if err := process.Run(t.Context(), process.Command{Args: []string{"sh", "-c", script}, Plain: plain}, 0, &out, &out); err != nil {
			t.Fatal(err, out.String())
		}
		cores, slack, _ = strings.Cut(out.String(), " ")
		return cores, slack
	}
	usualCores, usualSlack := settings(false)
	defer affinity.Confine()()
	for range 5 { // The threads that start programs are used again.
		if cores, slack := settings(true); strings.ContainsAny(cores, ",-") || slack == usualSlack {
			t.Errorf("a plain program has the cores %s and a slack of %s", cores, slack)
		}
		if cores, slack := settings(false); cores != usualCores || slack != usualSlack {
			t.Errorf("another has the cores %s and a slack of %s, want %s and %s", cores, slack, usualCores, usualSlack)
		}
	}
}
