package tournament_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// The waits of children that last a moment cannot be measured, so their timeout is in doubt.
func TestASubprocessIsPlayedAgainOnceIfInDoubt(t *testing.T) {
	t.Parallel()
	starts := filepath.Join(t.TempDir(), "starts")
	var forker tournament.Bot
	forker.Command.Args = []string{"sh", "-c", `printf x >>"$0"; while :; do env true; done`, starts}
	job := tournament.Job{
		Map: maps.Generate(1), Bots: [2]tournament.Bot{forker, fixed("idle")},
		Rules: replay.Rules{Turns: 1, FirstTurnTime: 500 * time.Millisecond},
	}
	faults := must(tournament.Local{}.Execute(t.Context(), job)).Result.Faults
	if got := string(must(os.ReadFile(starts))); got != "xx" || len(faults) != 1 || faults[0].Kind != replay.Timeout {
		t.Errorf("it was started %d times, and has faults %+v", len(got), faults)
	}
}
