package store

import (
	"bytes"
	"errors"
	"math"
	"os"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/planetwars/planetwars/tournament/internal/chore"
	"github.com/planetwars/planetwars/tournament/internal/jsonfile"
)

// A Repair converts to the public type of that name, which describes the fields.
type Repair struct {
	DamagedLines                int
	KeptIn                      string
	RestoredGames, RestoredMaps int
	DamagedReplays              []string
	Games                       int
}

// Mend makes a folder with damaged lines readable again, and deletes nothing.
func Mend(dir string, p chore.Pacer) (*Repair, error) {
	if _, err := survey(dir); err != nil { // before a lock is left in a stranger's folder
		return nil, err
	}
	lock, err := lockFolder(dir)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	folder, err := survey(dir)
	if err != nil {
		return nil, err
	}
	m := &mender{Folder: folder, pacer: p, recorded: map[string]bool{}}
	if err := m.mend(); err != nil {
		return nil, err
	}
	m.repair.Games = m.Ledger.Games()
	return &m.repair, nil
}

// A mender writes drafts of a folder's journals, and then puts them in their place.
type mender struct {
	*Folder
	pacer       chore.Pacer
	maps, games *journal        // the drafts
	damaged     []byte          // the lines taken out
	recorded    map[string]bool // the ids of the games in the draft
	lastRound   int
	repair      Repair
}

func (m *mender) draft(name string) string { return m.path(name) + jsonfile.DraftSuffix }

func (m *mender) mend() (err error) {
	defer os.Remove(m.draft(mapsFile))
	defer os.Remove(m.draft(gamesFile))
	if m.maps, err = openJournal(m.draft(mapsFile), 0); err != nil {
		return err
	}
	if m.games, err = openJournal(m.draft(gamesFile), 0); err != nil {
		return errors.Join(err, m.maps.close())
	}
	if err := errors.Join(m.writeDrafts(), m.maps.close(), m.games.close()); err != nil {
		return err
	}
	if m.repair.DamagedLines+m.repair.RestoredGames+m.repair.RestoredMaps == 0 {
		return nil
	}
	return m.commit()
}

func (m *mender) writeDrafts() error {
	if err := m.sift(mapsFile, "checking maps", m.keepMap); err != nil {
		return err
	}
	if err := m.sift(gamesFile, "checking games", m.keepGame); err != nil {
		return err
	}
	return m.restoreGames()
}

// sift offers each line of a journal to keep. A line that it declines is set aside,
// after the records that may lie whole within it have been offered too.
func (m *mender) sift(name, what string, keep func(text []byte) (kept bool, err error)) error {
	step := m.pacer.Begin(what)
	return eachLine(m.path(name), math.MaxInt64, func(l line) error {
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
	return true, m.maps.appendLine(text)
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
	if r != nil && !agree(g, r) {
		return false, nil
	}
	if r != nil {
		if err := m.restoreMap(r); err != nil {
			return false, err
		}
	}
	m.count(g)
	return true, m.games.appendLine(text)
}

func (m *mender) count(g *Game) {
	m.Ledger.Add(g)
	m.recorded[g.ID] = true
	m.lastRound = max(m.lastRound, g.Round)
}

// commit saves the damaged lines first, so that an interruption loses none.
func (m *mender) commit() error {
	if len(m.damaged) > 0 {
		m.repair.KeptIn = m.path(damagedFile)
		file, err := os.OpenFile(m.repair.KeptIn, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
		if err != nil {
			return err
		}
		_, err = file.Write(m.damaged)
		if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
			return err
		}
	}
	if err := removeIfThere(m.path(unsyncedFile)); err != nil { // its offset no longer holds
		return err
	}
	if err := robustio.Rename(m.draft(mapsFile), m.path(mapsFile)); err != nil {
		return err
	}
	return robustio.Rename(m.draft(gamesFile), m.path(gamesFile))
}
