package cmd

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/nats-io/nats-server/v2/server"
)

// spender sends as many ships each turn as its two parameters add up to.
const spender = `[ "$1" -ge 0 ] || exit; n=0; while read -r kind x y owner rest; do
	[ "$kind $owner" = "P 1" ] && home=$n
	n=$((n + 1)); [ "$kind" = go ] && { echo "$home 0 $(($1 + PLANETWARS_PARAM_B))"; echo go; n=0; }
done`

func TestAClusterTunesAsOneMachineDoes(t *testing.T) {
	t.Parallel()
	s := newSite(t, server.Options{JetStream: true})
	writeFiles(t, s.dir, map[string]string{"spender/bot.sh": spender})
	script := []string{"spender/bot.sh {a}", "--param", "a=5:0:9", "--param", "B=5:0:9"}
	s.worker(append(script, "--in-process")...)

	for name, bot := range map[string][]string{
		"script":  append(script, "--turns", "3"),
		"bundled": {"max2 --dist-factor {d}", "--param", "d=50:0:100", "--against", "rage", "--turns", "30", "--in-process"},
	} {
		args := slices.Concat([]string{"tune", "--games", "20", "--turn-time", "0"}, bot)
		want := output(t, command(t, s.dir, "planetwars", append(args, "--out", name+"-local")...))
		runner, said := s.background(append(args, "--out", name)...)
		s.finish(runner, said)
		if diff := cmp.Diff(s.games(name+"-local"), s.games(name)); diff != "" || strings.Contains(want, "forfeit") {
			t.Errorf("%s: %s\n%s", name, want, diff)
		}
	}
}
