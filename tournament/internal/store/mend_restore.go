package store

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// replayOf returns nil if a game has no sound replay.
func (m *mender) replayOf(id string) (*replay.Replay, error) {
	r, err := replay.ReadFile(rundir.ReplayPath(m.Dir, id))
	switch _, unreadable := errors.AsType[*fs.PathError](err); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case unreadable:
		return nil, err
	case err != nil || r.Seed != Seed(m.Ledger.Manifest.Seed, id):
		m.repair.DamagedReplays = append(m.repair.DamagedReplays, rundir.ReplayPath(m.Dir, id))
		return nil, nil
	}
	return r, nil
}

// restoreMap adds a replay's map to the draft, unless it is there.
func (m *mender) restoreMap(r *replay.Replay) error {
	id := MapID(r.Start)
	if i, known := m.Ledger.mapIndex[id]; known && !m.Ledger.lostMaps[i] {
		return nil
	}
	delete(m.Ledger.lostMaps, m.Ledger.SetMap(id, r.Result.Map))
	m.repair.RestoredMaps++
	return writeLine(m.newMaps, Map{ID: id, Name: r.Result.Map, Text: string(protocol.Format(r.Start))})
}

// restoreGames adds a line for each replay that has none. A replay lacks its bots'
// ids and its round, but its name is their hash, so they are found by trial.
func (m *mender) restoreGames() error {
	orphans, err := m.orphans()
	if err != nil {
		return err
	}
	step := m.monitor.Begin("restoring games")
	for round := 1; len(orphans) > 0 && round <= m.lastRound+1; round++ {
		for _, id := range slices.Sorted(maps.Keys(orphans)) {
			if err := errors.Join(step(), m.restoreRound(id, round, orphans[id])); err != nil {
				return err
			}
		}
	}
	return nil
}

// restoreRound restores those of a map's orphans that belong to one round.
func (m *mender) restoreRound(mapID string, round int, orphans map[string]*rundir.Game) error {
	for _, first := range m.Ledger.Manifest.Bots {
		for _, second := range m.Ledger.Manifest.Bots {
			bots := [2]string{first.ID, second.ID}
			g := orphans[gameID(mapID, bots, round)]
			if g == nil {
				continue
			}
			g.Round, g.BotIDs = round, bots
			m.count(g)
			m.repair.RestoredGames++
			if err := writeLine(m.newGames, g); err != nil {
				return err
			}
		}
	}
	return nil
}

// orphans returns the games that have a replay but no line, by their map's id and their own.
func (m *mender) orphans() (map[string]map[string]*rundir.Game, error) {
	ids, err := rundir.ReplayIDs(m.Dir)
	if err != nil {
		return nil, err
	}
	orphans := map[string]map[string]*rundir.Game{}
	step := m.monitor.Begin("checking replays")
	for _, id := range ids {
		if err := step(); err != nil {
			return nil, err
		}
		if m.recorded[id] {
			continue
		}
		r, err := m.replayOf(id)
		if err != nil {
			return nil, err
		}
		if r == nil {
			continue
		}
		if err := m.restoreMap(r); err != nil {
			return nil, err
		}
		g := &rundir.Game{ID: id, Seed: r.Seed, MapID: MapID(r.Start)}
		SetResult(g, r)
		if orphans[g.MapID] == nil {
			orphans[g.MapID] = map[string]*rundir.Game{}
		}
		orphans[g.MapID][id] = g
	}
	return orphans, nil
}
