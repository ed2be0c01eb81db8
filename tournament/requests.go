package tournament

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"slices"

	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

var requestsFormat = rundir.Format{Name: "planetwars-requests", Version: 1}

// A request is the games that one run has asked for. A folder keeps them all, so that a later
// and smaller run does not make it look finished.
type request struct {
	Bots     []string `json:"bots"` // They are ids, as are the maps.
	Gauntlet int      `json:"gauntlet,omitempty"`
	Maps     []string `json:"maps"`
	Rounds   int      `json:"rounds"`
}

type requestsFile struct {
	rundir.Format
	Requests []request `json:"requests"`
}

// enterRequest adds a plan to the folder's requests, and works out how many games they make.
func (r *run) enterRequest(p plan) error {
	asked := request{Gauntlet: r.Gauntlet, Rounds: p.rounds}
	for _, bot := range r.entrants {
		asked.Bots = append(asked.Bots, r.ledger.Manifest.Bots[bot].ID)
	}
	for _, m := range p.maps.indexes {
		if m != duplicateMap {
			asked.Maps = append(asked.Maps, r.ledger.Maps[m].ID)
		}
	}
	var stored requestsFile
	if path := rundir.RequestsFile.In(r.Dir); r.store != nil && !r.DropUnplayed {
		data, err := os.ReadFile(path)
		if err == nil {
			err = requestsFormat.Decode(path, data, &stored)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	r.requests = append(slices.DeleteFunc(stored.Requests, func(old request) bool { return reflect.DeepEqual(old, asked) }), asked)
	r.ledger.Manifest.Planned = r.ledger.Games() + countUnplayed(r.ledger, r.requests)
	return nil
}

func (r *run) saveRequests() error {
	if r.requests == nil { // A comparison has no fixed games.
		return nil
	}
	return safefile.WriteJSON(rundir.RequestsFile.In(r.Dir), requestsFile{requestsFormat, r.requests}, 0o666)
}

// A demand is the rounds that each seating is to play on a map.
type demand struct {
	rounds map[[2]int32]int
	games  int
}

// countUnplayed counts the games that any request has and the ledger lacks. It leaves out those
// of a bot that can no longer play.
func countUnplayed(l *store.Ledger, requests []request) (unplayed int) {
	demands := map[string]*demand{} // Its keys are the maps' ids. Maps of the same requests share one.
	for _, asked := range requests {
		seated, raised := asked.seatings(l.Manifest), map[*demand]*demand{}
		for _, id := range asked.Maps {
			before := demands[id]
			if raised[before] == nil {
				raised[before] = before.raise(seated, asked.Rounds)
			}
			demands[id] = raised[before]
		}
	}
	for _, d := range demands {
		unplayed += d.games
	}
	for key := range l.Keys() {
		if d := demands[l.Maps[key.Map].ID]; d != nil && int(key.Round) <= d.rounds[key.Bots] {
			unplayed--
		}
	}
	return unplayed
}

// raise returns a demand in which some seatings have at least so many rounds. d may be nil.
func (d *demand) raise(seated [][2]int32, rounds int) *demand {
	raised := &demand{rounds: map[[2]int32]int{}}
	if d != nil {
		raised = &demand{maps.Clone(d.rounds), d.games}
	}
	for _, bots := range seated {
		more := max(0, rounds-raised.rounds[bots])
		raised.rounds[bots] += more
		raised.games += more
	}
	return raised
}

// seatings returns those of the request whose bots can still play: they are not absent, and no
// other has taken their name.
func (q request) seatings(m rundir.Manifest) [][2]int32 {
	const gone = -1
	var bots []int32
	for _, id := range q.Bots {
		i := slices.IndexFunc(m.Bots, func(b rundir.Bot) bool { return b.ID == id })
		if i != gone && (isSuperseded(m, i) || slices.ContainsFunc(m.Absent, func(a rundir.Absence) bool { return a.Name == m.Bots[i].Name })) {
			i = gone
		}
		bots = append(bots, int32(i))
	}
	return slices.DeleteFunc(seatings(bots, q.Gauntlet), func(pair [2]int32) bool { return pair[0] == gone || pair[1] == gone })
}

// isSuperseded reports whether a bot of a tournament has lost its name to a later one, as it may
// if it changed before its first game.
func isSuperseded(m rundir.Manifest, bot int) bool { return m.Find(m.Bots[bot].Name) != bot }

// NotPlayed is why a tournament's bot that has no games yet is among the absent.
const NotPlayed = "it has not played yet"

// addLatecomers lists the bots of a tournament that have no games, and no other cause.
func (r *Results) addLatecomers() {
	m := r.ledger.Manifest
	if m.IsLeague() || m.Tuning != nil {
		return
	}
	for bot, stored := range m.Bots {
		isListed := slices.ContainsFunc(r.Absent, func(a rundir.Absence) bool { return a.Name == stored.Name }) ||
			slices.ContainsFunc(r.Standings, func(s Standing) bool { return s.Name == stored.Name })
		if !isListed && !isSuperseded(m, bot) {
			r.Absent = append(r.Absent, rundir.Absence{Name: stored.Name, Cause: NotPlayed})
		}
	}
}
