package rundir

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Bot is a tournament's entrant, or one version of a league's.
type Bot struct {
	ID        string `json:"id"` // It never changes.
	Name      string `json:"name"`
	Digest    string `json:"digest"`
	Path      string `json:"path,omitempty"`      // A bot from disk was last found here.
	Submitted bool   `json:"submitted,omitempty"` // It is other people's code.
	Learns    bool   `json:"learns,omitempty"`    // It keeps state from one game to the next.

	TurnTime time.Duration `json:"turn_time_ns,omitempty"`
	Panel    bool          `json:"panel,omitempty"` // It ran the gauntlet when last it was entered.

	// In a league, Name is Entrant@Version, and versions count from 1.
	Entrant string `json:"entrant,omitempty"`
	Version int    `json:"version,omitempty"`
	Status  Status `json:"status,omitempty"`
	Anchor  bool   `json:"anchor,omitempty"`
}

// A Status says whether a bot is in the standings.
type Status string

// All of an entrant's versions but one are Replaced.
const (
	Current  Status = ""
	Replaced Status = "replaced"
	Retired  Status = "retired"
)

// EntrantName returns whose bot it is, in a league or not.
func (b Bot) EntrantName() string { return cmp.Or(b.Entrant, b.Name) }

// IsPresent reports whether the bot is its entrant's version in the results, or was until they
// retired. The zero bot is not.
func (b Bot) IsPresent() bool { return b.ID != "" && b.Status != Replaced }

// IsRetired reports whether it is the present version of an entrant who has retired.
func (b Bot) IsRetired() bool { return b.Status == Retired }

// Label returns what results call the bot. An entrant's present version has the entrant's name.
func (b Bot) Label() string {
	if b.Status == Replaced {
		return b.Name
	}
	return b.EntrantName()
}

// StateDir returns where a folder keeps what the bot has learnt.
func (b Bot) StateDir(dir string) string { return filepath.Join(stateDir.In(dir), b.ID) }

// SamplePath returns where a folder would keep a sample game of the bot in a seat, 0 or 1.
func (b Bot) SamplePath(dir string, seat int) string {
	return filepath.Join(samplesDir.In(dir), fmt.Sprintf("%s-%d%s", b.ID, seat+1, replaySuffix))
}

// LeagueName returns a name as a league's manifest has it, however the system spelt its accents.
func LeagueName(name string) string { return norm.NFC.String(strings.ToValidUTF8(name, "\ufffd")) }

// SetApart numbers a stored name that is taken, if it has lost bytes. JSON stores every byte
// that is not UTF-8 as the same character, so two names can go in and one come out.
func SetApart(name string, isTaken func(string) bool) string {
	if !strings.Contains(name, string(utf8.RuneError)) {
		return name
	}
	apart := name
	for n := 2; isTaken(apart); n++ {
		apart = fmt.Sprintf("%s#%d", name, n)
	}
	return apart
}
