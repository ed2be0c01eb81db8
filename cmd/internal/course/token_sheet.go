package course

import (
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// A TokenSheet has the roster's tokens, for a mail merge.
type TokenSheet struct {
	Rows     [][]string // The first has the headings.
	Warnings []string
	Summary  string // It is a sentence.
}

// IssueSheet is [Ledger.IssueToAll] with the user's key. It has the earlier tokens too, so that
// writing it again to one file loses none.
func (l *Ledger) IssueSheet() (TokenSheet, error) {
	key, keyErr := UserKey()
	grants, err := l.IssueToAll(key)
	if err != nil {
		return TokenSheet{}, err
	} else if grants == nil {
		return TokenSheet{}, fmt.Errorf("%s has no roster\nTo give it one: %s", l.dir, text.Command("planetwars", "league", "add", l.dir, "--roster", "FILE"))
	}
	rows := [][]string{{"entrant", "full_name", "roster_id", "public_name", "token"}}
	warnings, made := l.Notes(), 0
	var revoked, unknown []string
	for _, g := range grants {
		switch {
		case g.Revoked:
			revoked = append(revoked, g.Member.Label())
		case g.Token == "":
			unknown = append(unknown, g.Member.Label())
		default:
			rows = append(rows, []string{g.Entrant.Name, g.Member.Name, g.Member.ID, g.Entrant.Public, g.Token})
		}
		if g.New {
			made++
		}
	}
	if keyErr != nil {
		warnings = append(warnings, "these tokens cannot be printed again, as your key cannot be stored: "+keyErr.Error())
	}
	if revoked != nil {
		warnings = append(warnings, "a revoked token is replaced only if you name its holder: "+strings.Join(revoked, "; "))
	}
	if unknown != nil {
		warnings = append(warnings, "these tokens still work, but were made with another key than yours, and cannot be printed again: "+strings.Join(unknown, "; "))
	}
	return TokenSheet{rows, warnings, fmt.Sprintf("Made %s, for a roster of %s.", text.Count(made, "token"), text.Number(len(grants)))}, nil
}
