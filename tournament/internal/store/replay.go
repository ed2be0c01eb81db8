package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// Replay reads a game's replay, and checks it against every field of the game's row and against
// the manifest. The error for one that is missing wraps [io/fs.ErrNotExist].
func (r *Reader) Replay(g *rundir.Game) (*replay.Replay, error) {
	path := r.voided.ReplayPath(r.Dir, g.ID)
	played, err := replay.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := r.Ledger.compare(g, played); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return played, nil
}

func (l *Ledger) compare(g *rundir.Game, r *replay.Replay) error {
	// A seed comes from the game's id, and so tells whose replay this is.
	seed := Seed(l.Manifest.Seed, g.ID)
	switch {
	case r.Seed != seed && r.Seed == g.Seed:
		return fmt.Errorf("it was not played with the seed in %s", rundir.ManifestFile)
	case r.Seed != seed:
		return rundir.ErrOtherGame
	case MapID(r.Start) != g.MapID:
		return errors.New("it is on another map than its row")
	case r.Rules != l.RulesOf(g).From(r.Start):
		return fmt.Errorf("it was not played under the rules in %s", rundir.ManifestFile)
	}
	if differences := differences(g, r); differences != nil {
		return fmt.Errorf("its row in %s has %s", rundir.GamesFile, strings.Join(differences, ", and "))
	}
	return nil
}

// differences returns a phrase for each field of a line that its replay contradicts.
func differences(g *rundir.Game, r *replay.Replay) (phrases []string) {
	differ := func(field string, inRow, inReplay any) {
		phrases = append(phrases, fmt.Sprintf("%s %s where the replay has %s", field, brief(inRow), brief(inReplay)))
	}
	for _, f := range []struct {
		name            string
		inRow, inReplay any
	}{
		{"map", g.Map, r.Result.Map}, {"bots", g.Bots, r.Result.Bots}, {"winner", g.Winner, r.Result.Winner},
		{"reason", g.Reason, r.Result.Reason}, {"turns", g.Turns, r.Result.Turns}, {"ships", g.Ships, r.Result.Ships},
		{"faults", append([]replay.Fault{}, g.Faults...), r.Result.Faults}, {"warnings", g.Warnings, r.Result.Warnings},
		{"hash", g.Hash, r.Result.Hash}, {"seed", g.Seed, r.Seed},
	} {
		if !reflect.DeepEqual(f.inRow, f.inReplay) {
			differ(f.name, f.inRow, f.inReplay)
		}
	}
	// A row that the second release has restored lacks the values.
	if hasParams := g.Params[0] != nil || g.Params[1] != nil; hasParams && !reflect.DeepEqual(g.Params, r.Result.Params) {
		differ("params", g.Params, r.Result.Params)
	}

	least, most := timingBounds(r)
	if !between(least.ThinkTotal, g.ThinkTotal, most.ThinkTotal) {
		differ("think_total_ms", g.ThinkTotal, least.ThinkTotal)
	}
	if g.ThinkMax != least.ThinkMax {
		differ("think_max_ms", g.ThinkMax, least.ThinkMax)
	}
	if isFromFirstRelease := g.ThinkMaxLater == [2]float64{} && g.Forgiven == [2]int{}; isFromFirstRelease {
		return phrases
	}
	if g.ThinkMaxLater != least.ThinkMaxLater {
		differ("think_max_later_ms", g.ThinkMaxLater, least.ThinkMaxLater)
	}
	if !between(least.Forgiven, g.Forgiven, most.Forgiven) {
		differ("forgiven", g.Forgiven, least.Forgiven)
	}
	return phrases
}

// timingBounds returns the lines with the least and the most time that a replay allows.
// Its file has lost the nanoseconds, from which the line was summed.
func timingBounds(r *replay.Replay) (least, most rundir.Game) {
	slowest := *r
	slowest.Turns = slices.Clone(r.Turns)
	for i := range slowest.Turns {
		for seat := range 2 {
			slowest.Turns[i].Think[seat] += time.Microsecond - 1
		}
	}
	SetResult(&least, r)
	SetResult(&most, &slowest)
	return least, most
}

func between[T cmp.Ordered](least, pair, most [2]T) bool {
	return least[0] <= pair[0] && pair[0] <= most[0] && least[1] <= pair[1] && pair[1] <= most[1]
}

// brief returns the start of a value as its file has it.
func brief(value any) string {
	const longest = 100
	text, _ := json.Marshal(value) // It came from JSON.
	if len(text) > longest {
		return fmt.Sprintf("%.*s…", longest, text)
	}
	return string(text)
}

// SetResult copies into a game's row all that it keeps of its replay.
func SetResult(g *rundir.Game, r *replay.Replay) {
	milliseconds := func(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
	g.Result = r.Result
	for seat := range 2 {
		t := r.Timing(seat)
		g.ThinkTotal[seat] = milliseconds(t.Total)
		g.ThinkMax[seat] = milliseconds(max(t.First, t.Slowest))
		g.ThinkMaxLater[seat] = milliseconds(t.Slowest)
		g.Forgiven[seat] = t.Forgiven
	}
}
