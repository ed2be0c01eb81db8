//go:build unix

package league_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/program"
)

// The bot's files stay the same, but it takes its orders from a variable of the environment.
func TestAVersionThatChangesDuringARunIsLeftOut(t *testing.T) {
	usual := *league.AuditInterval
	t.Cleanup(func() { *league.AuditInterval = usual })
	*league.AuditInterval = 50 * time.Millisecond
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("SHIPS", "1")

	script := filepath.Join(t.TempDir(), "bot.sh")
	const source = `n=0; while read -r kind x y owner rest; do
		[ "$kind $owner" = "P 1" ] && echo "$n 0 $SHIPS"
		n=$((n + 1)); [ "$kind" = go ] && { echo go; n=0; }
	done`
	if err := os.WriteFile(script, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	workspace := must(program.Open(t.Context(), program.Options{}))
	defer workspace.Close()
	fickle := tournament.FromProgram("fickle", must(workspace.Prepare(t.Context(), must(program.Find(script)))))
	f := newLeague(t, []engine.Map{maps.Generate(1)}, bot("steady", 0), fickle)

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	inPlay := 0
	err := f.Run(ctx, league.Run{
		Find: find,
		OnProgress: func(p league.Progress) {
			if inPlay = p.Bots; inPlay < 2 {
				cancel()
			}
		},
		Notify: func(said string) {
			if strings.HasPrefix(said, "More games would teach little") {
				t.Setenv("SHIPS", "2")
			}
		},
	})
	expectError(t, err, "fickle@1 is left out: its files are the same, but it now answers differently on turn 1")
	expect(t, "bots in play", inPlay, 1)
}
