package store

import (
	"bytes"
	"errors"
	"math"
	"os"
	"slices"

	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// A Repair says what [Mend] found and did.
type Repair struct {
	DamagedLines int    // These were taken out of the maps and games.
	KeptIn       string // They were added to this file.

	RestoredGames, RestoredMaps int // These came from the replays.

	// DamagedReplays are left where they are, and a result that is recorded still counts.
	DamagedReplays []string
	Games          int // The folder now has so many.
}

// Mend makes a folder with damaged lines readable again, and deletes nothing.
func Mend(dir string, watch monitor.Monitor) (*Repair, error) {
	if _, err := NewReader(dir); err != nil { // No lock must be left in a stranger's folder.
		return nil, err
	}
	lock, err := Lock(dir)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	reader, err := NewReader(dir)
	if err != nil {
		return nil, err
	}
	m := &mender{Reader: reader, monitor: watch, recorded: map[string]bool{}}
	if err := m.mend(); err != nil {
		return nil, err
	}
	m.repair.Games = m.Ledger.Games()
	return &m.repair, nil
}

// A mender writes drafts of a folder's journals, and then puts them in their place.
type mender struct {
	*Reader
	monitor           monitor.Monitor
	newMaps, newGames *safefile.Draft
	damaged           []byte          // It holds the lines taken out.
	recorded          map[string]bool // It has the ids of the games in the draft.
	lastRound         int
	repair            Repair
}

func (m *mender) mend() (err error) {
	if m.newMaps, err = safefile.NewDraft(m.maps.path, 0o666); err != nil {
		return err
	}
	defer m.newMaps.Discard()
	if m.newGames, err = safefile.NewDraft(m.games.path, 0o666); err != nil {
		return err
	}
	defer m.newGames.Discard()
	if err := m.writeDrafts(); err != nil || m.repair.DamagedLines+m.repair.RestoredGames+m.repair.RestoredMaps == 0 {
		return err
	}
	if err := errors.Join(m.newMaps.Sync(), m.newGames.Sync()); err != nil {
		return err
	}
	return m.commit()
}

func (m *mender) writeDrafts() error {
	if err := m.sift(rundir.MapsFile, "checking maps", m.keepMap); err != nil {
		return err
	}
	if err := m.sift(rundir.GamesFile, "checking games", m.keepGame); err != nil {
		return err
	}
	return m.restoreGames()
}

// sift offers each line of a journal to keep. A line that it declines is set aside,
// after the records that may lie whole within it have been offered too.
func (m *mender) sift(file rundir.File, what string, keep func(text []byte) (kept bool, err error)) error {
	step := m.monitor.Begin(what)
	return eachLine(file.In(m.Dir), math.MaxInt64, func(l line) error {
		if err := step(); err != nil {
			return err
		}
		text := withNewline(l.text)
		if kept, err := keep(text); kept || err != nil {
			return err
		}
		m.repair.DamagedLines++
		m.damaged = append(m.damaged, text...)
		for _, record := range recordsWithin(text) {
			if _, err := keep(record); err != nil {
				return err
			}
		}
		return nil
	})
}

func withNewline(text []byte) []byte {
	return slices.Concat(bytes.TrimRight(text, "\r\n"), []byte("\n"))
}

// recordsWithin cuts a line where a record begins, which no JSON string can imitate,
// and drops what follows each one's last brace.
func recordsWithin(text []byte) (records [][]byte) {
	start := []byte(`{"id":"`)
	for _, part := range bytes.Split(text, start)[1:] {
		end := bytes.LastIndexByte(part, '}') + 1
		records = append(records, slices.Concat(start, part[:end], []byte("\n")))
	}
	return records
}

func (m *mender) keepMap(text []byte) (kept bool, err error) {
	stored, damage := decodeMap(text)
	if damage != nil {
		return false, nil
	}
	m.Ledger.SetMap(stored.ID, stored.Name)
	_, err = m.newMaps.Write(text)
	return true, err
}

func (m *mender) keepGame(text []byte) (kept bool, err error) {
	g, damage := m.Ledger.decodeGame(text)
	if damage != nil {
		return false, nil
	}
	r, err := m.replayOf(g.ID)
	if err != nil {
		return false, err
	}
	if r != nil && !rundir.Agree(g.Result, r) {
		return false, nil
	}
	if r != nil {
		if err := m.restoreMap(r); err != nil {
			return false, err
		}
	}
	m.count(g)
	_, err = m.newGames.Write(text)
	return true, err
}

func (m *mender) count(g *rundir.Game) {
	m.Ledger.Add(g)
	m.recorded[g.ID] = true
	m.lastRound = max(m.lastRound, g.Round)
}

// commit saves the damaged lines first, so that an interruption loses none.
func (m *mender) commit() error {
	if len(m.damaged) > 0 {
		m.repair.KeptIn = rundir.DamagedFile.In(m.Dir)
		file, err := os.OpenFile(m.repair.KeptIn, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
		if err != nil {
			return err
		}
		_, err = file.Write(m.damaged)
		if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
			return err
		}
	}
	if err := removeIfThere(rundir.UnsyncedFile.In(m.Dir)); err != nil { // Its offset no longer holds.
		return err
	}
	if err := errors.Join(rundir.OutdateReport(m.Dir), m.newMaps.Commit()); err != nil {
		return err
	}
	return m.newGames.Commit()
}
