package store

import (
	"errors"
	"fmt"
	"iter"

	"github.com/planetwars/planetwars/engine"
)

// A Scan reads a folder as it stood when opened, a game at a time, and keeps no results.
// It takes no lock and writes nothing.
type Scan struct {
	Manifest Manifest
	folder   *Folder // whose ledger stays empty
}

// NewScan reads no more than the folder's manifest.
func NewScan(dir string) (*Scan, error) {
	f, err := survey(dir)
	if err != nil {
		return nil, err
	}
	m := f.Ledger.Manifest
	if m.RulesVersion != engine.RulesVersion {
		return nil, fmt.Errorf("%s was played under version %d of the rules, and this release has %d", dir, m.RulesVersion, engine.RulesVersion)
	}
	return &Scan{m, f}, nil
}

// Games reads the games that count in the results, in the order in which they ended. It
// goes on after an error that wraps [ErrDamaged].
func (s *Scan) Games() iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		path, seen := s.folder.path(gamesFile), idSet{}
		err := eachLine(path, s.folder.gamesLength, func(l line) error {
			g, err := s.folder.Ledger.decodeGame(l.text)
			switch {
			case err != nil:
				return proceed(yield(nil, damaged(path, l, err)))
			case seen.has(g.ID):
				return nil
			}
			seen.add(g.ID)
			return proceed(yield(g, nil))
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(nil, err)
		}
	}
}

// An idSet holds the ids that [MakeID] makes, in 8 bytes each.
type idSet map[uint64]struct{}

func (s idSet) add(id string) {
	if number, err := parseHash(id); err == nil {
		s[number] = struct{}{}
	}
}

func (s idSet) has(id string) bool {
	number, err := parseHash(id)
	_, found := s[number]
	return found && err == nil
}

// BotIn returns the manifest's index of the bot in a seat of one of the scan's games.
func (s *Scan) BotIn(g *Game, seat int) int { return int(s.folder.Ledger.botIndex[g.BotIDs[seat]]) }
