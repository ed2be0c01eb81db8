package course

import (
	"crypto/rand"
	"iter"
	"strings"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// The platforms, as [class.HandIn] names them.
const (
	canvas = "canvas"
	moodle = "moodle"
	github = "github"
)

// A Ledger is all that a folder knows of its students. One that is not being changed is safe
// for concurrent use.
type Ledger struct {
	facts
	dir        string
	manifest   rundir.Manifest
	stored     []byte // It is the file as it was read, in any version.
	saved      []byte // It is the file as it was last read or written.
	seed       []byte // It becomes the secret, if there is none yet.
	tokens     *ring  // They are nil unless they are to be saved.
	news       []string
	hasRenamed bool

	byID       map[string]*identity
	versions   map[string]rundir.Bot // Its keys are ids.
	inManifest map[string]bool       // It has the names of the folder's entrants.

	// The rest follows from the facts, and is made again after each change.
	index       *index
	canvasTeams map[string]bool // It has the folded names under which Canvas gives a team's files.
	entrants    []*Entrant
	entrantOf   map[*identity]*Entrant
	byName      map[string]*identity // Its keys are all the names that the results have, have had or would have.
	uploaders   map[string]*Entrant  // Its keys are uploads' ids.
	taken       nameSet
	aliases     alias.Table
	notes       []string
}

// facts are what a ledger stores.
type facts struct {
	Secret         string      `json:"secret,omitempty"` // Public names are drawn from it.
	Deadline       time.Time   `json:"deadline,omitzero"`
	ServedDeadline time.Time   `json:"served_deadline,omitzero"` // It is the last that a server was started with.
	HandIns        int         `json:"hand_ins,omitempty"`       // It is the highest number so far.
	Downloads      []string    `json:"downloads,omitempty"`      // Each has a hash of all its files.
	Identities     []*identity `json:"identities,omitempty"`     // The oldest is first.
}

// An identity is one way in which a student or a team is known. It has a row, a team's name or
// an account.
type identity struct {
	ID      string   `json:"id"`
	Row     *Row     `json:"row,omitempty"`
	Team    string   `json:"team,omitempty"`
	Account *account `json:"account,omitempty"`

	PartOf   string `json:"part_of,omitempty"`  // It is the id of another.
	Joined   bool   `json:"joined,omitempty"`   // The organiser has said so.
	Doubtful bool   `json:"doubtful,omitempty"` // Its name is another student's too, and so proves nothing.
	Trusted  bool   `json:"trusted,omitempty"`  // It is a bot that the organiser has named.

	Name      string    `json:"name,omitempty"` // The results have this one.
	Public    string    `json:"public,omitempty"`
	Extension time.Time `json:"extension,omitzero"`
	HandIns   []*HandIn `json:"hand_ins,omitempty"`
}

// An account is an author as a platform has shown them. A plain entry, or the name that a
// token was made for, is an account with only a name.
type account struct {
	Platform string  `json:"platform,omitempty"`
	ID       string  `json:"id,omitempty"`
	Name     string  `json:"name"`
	Files    []int64 `json:"files,omitempty"` // Canvas's ids for its hand-ins
}

type accountKey struct{ platform, id, name string }

// key has the name too, as Canvas gives a team the id of any member, and Moodle's ids for
// teams and for students overlap.
func (a *account) key() accountKey {
	if a.isPlain() {
		return accountKey{name: a.Name}
	}
	return accountKey{a.Platform, caseless(a.ID), caseless(a.Name)}
}

func (a *account) isPlain() bool { return a.Platform == "" }

func (a *account) isAnonymous() bool { return a.Platform == canvas && strings.HasPrefix(a.ID, "anon_") }

// hasLastingID reports whether another id on the account's platform is another student's.
func (a *account) hasLastingID() bool {
	return a.Platform == github || a.Platform == canvas && !a.isAnonymous()
}

func (x *identity) isOnRoster() bool { return x.Row != nil && x.Row.Place > 0 }

func (l *Ledger) add(x *identity) *identity {
	const idLength = 12
	x.ID = strings.ToLower(rand.Text()[:idLength])
	l.Identities = append(l.Identities, x)
	l.byID[x.ID] = x
	return x
}

// accounts yields the identities that are accounts, oldest first.
func (l *Ledger) accounts() iter.Seq[*identity] {
	return func(yield func(*identity) bool) {
		for _, x := range l.Identities {
			if x.Account != nil && !yield(x) {
				return
			}
		}
	}
}

// lineage yields an identity, and then each that it is part of.
func (l *Ledger) lineage(x *identity) iter.Seq[*identity] {
	return func(yield func(*identity) bool) {
		for above := x; above != nil && yield(above); {
			above = l.byID[above.PartOf]
		}
	}
}

func (l *Ledger) root(x *identity) (root *identity) {
	for above := range l.lineage(x) {
		root = above
	}
	return root
}

// person is like root, but stops at a row of the roster rather than go on to its team.
func (l *Ledger) person(x *identity) (person *identity) {
	for person = range l.lineage(x) {
		if person.isOnRoster() {
			break
		}
	}
	return person
}

// isMember reports whether an identity is that of one member of a team.
func (l *Ledger) isMember(x *identity) bool { return l.person(x) != l.root(x) }

// resolve draws the conclusions from the facts.
func (l *Ledger) resolve() {
	l.index = newIndex(l.Identities)
	l.meetBots()
	l.link()
	l.gather()
}

// Manifest returns the folder's, as it was read with the ledger. The caller must not change it.
func (l *Ledger) Manifest() rundir.Manifest { return l.manifest }

// Notes returns what the organiser should mend, a sentence each.
func (l *Ledger) Notes() []string { return l.notes }

// News returns a sentence for each thing that an [Edit] has done to the league unasked.
func (l *Ledger) News() []string { return l.news }

// HasRenamed reports whether an [Edit] has changed the public name of a bot that the folder had.
// Pages that were made before it are then out of date.
func (l *Ledger) HasRenamed() bool { return l.hasRenamed }
