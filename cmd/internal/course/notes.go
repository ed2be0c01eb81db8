package course

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

func (l *Ledger) note(format string, args ...any) {
	l.notes = append(l.notes, fmt.Sprintf(format, args...))
}

// HasRoster reports whether anyone is on a roster.
func (l *Ledger) HasRoster() bool { return len(l.entrants) > 0 && l.entrants[0].Members != nil }

// Strays returns the entrants with a hand-in that is not surely that of anyone on the roster.
// There are none without a roster.
func (l *Ledger) Strays() []*Entrant {
	return where(l.entrants, func(e *Entrant) bool {
		return l.HasRoster() && e.Members == nil && e.isHidden() && e.HasHandedIn() && !e.IsRetired()
	})
}

// HasHandedIn reports whether the entrant has a hand-in or a bot, sound or not.
func (e *Entrant) HasHandedIn() bool { return e.handIns != nil || e.ledger.inManifest[e.Name] }

// explain notes what could not be matched, and marks the students whom that may concern.
func (l *Ledger) explain() {
	var anonymous, teams []string
	unsure := map[*Entrant]bool{}
	for _, e := range l.Strays() {
		accounts := e.accounts()
		switch {
		case len(accounts) > 0 && !slices.ContainsFunc(accounts, func(a *account) bool { return !a.isAnonymous() }):
			anonymous = append(anonymous, e.Name)
		case e.Team == "" && slices.ContainsFunc(accounts, l.isCanvasTeam):
			teams = append(teams, e.Name)
		default:
			l.explainStray(e, unsure)
		}
	}
	if anonymous != nil {
		l.note("%s cannot be matched with the roster yet, as the grading is anonymous: once Canvas shows the names, add a new download",
			text.Count(len(anonymous), "hand-in"))
	}
	if teams != nil {
		l.note("Canvas has given students' ids to %s, which look like teams: to grade their members, give the roster a group column", list(teams))
	}
	for _, e := range l.entrants {
		e.Unsure = e.Members != nil && !e.HasHandedIn() && (unsure[e] || anonymous != nil || teams != nil)
	}
	if !l.HasRoster() {
		l.explainNamesakes()
	}
	l.explainNamedBots()
}

func (l *Ledger) explainStray(e *Entrant, unsure map[*Entrant]bool) {
	var rows []string
	for _, a := range e.accounts() {
		for _, r := range l.index.candidates(a) {
			if unsure[l.entrantOf[r]] = true; !slices.Contains(rows, r.Row.Describe()) {
				rows = append(rows, r.Row.Describe())
			}
		}
	}
	if rows == nil && e.root.Account == nil && l.manifest.IsLeague() {
		l.note("%s is no longer on the roster; if they have left, run: %s; if they have another row or group, run: %s",
			e.Name, text.Command("planetwars", "league", "retire", l.dir, e.Name), l.joinCommand(e.Name, "STUDENT"))
		return
	} else if rows == nil {
		l.note("%s is not on the roster; if it is a student's there, run: %s", e.Name, l.joinCommand(e.Name, "STUDENT"))
		return
	}
	l.note("%s could be %s on the roster, and is taken for nobody; to say whose it is, run: %s", e.Name, strings.Join(rows, " or "), l.joinCommand(e.Name, "STUDENT"))
}

// explainNamesakes notes the entrants who have a name or an id in common, unless they came together.
func (l *Ledger) explainNamesakes() {
	groups, isNew := map[string][]string{}, map[string]bool{}
	for x := range l.accounts() {
		e, keys := l.entrantOf[x], []string{fold(x.Account.Name)}
		if x.Account.Platform == canvas && !l.isCanvasTeam(x.Account) {
			keys = append(keys, "id "+x.Account.ID)
		}
		for _, key := range keys {
			if !e.IsRetired() && !slices.Contains(groups[key], e.Name) {
				groups[key] = append(groups[key], e.Name)
				isNew[key] = isNew[key] || !x.Doubtful
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		if names := groups[key]; len(names) > 1 && isNew[key] {
			l.note("%s are entered apart, as nothing shows whether they differ; if two are one student or team, run: %s", list(names), l.joinCommand(names[0], names[len(names)-1]))
		}
	}
}

// explainNamedBots is for a class that the organiser has entered bot by bot. Nothing then tells a
// student's bot that matches no row from one of the organiser's own.
func (l *Ledger) explainNamedBots() {
	isMissing := func(e *Entrant) bool { return e.Members != nil && !e.HasHandedIn() }
	if !slices.ContainsFunc(l.entrants, isMissing) || slices.ContainsFunc(l.Identities, func(x *identity) bool { return x.Account != nil && !x.Trusted }) {
		return
	}
	for _, b := range l.manifest.Bots {
		if b.IsPresent() && !b.IsRetired() && !l.manifest.IsAnchor(b) && b.Path != "" && l.Entrant(b.EntrantName()) == nil {
			l.note("%s is not on the roster, and has that name in public; if it is a student's, run: %s", b.EntrantName(), l.joinCommand(withoutVersion(b.EntrantName()), "STUDENT"))
		}
	}
}

func (l *Ledger) joinCommand(first, second string) string {
	return text.Command("planetwars", "league", "join", l.dir, first, second)
}

func list(names []string) string {
	const mostListed = 6
	if len(names) > mostListed {
		names = append(names[:mostListed:mostListed], "others")
	}
	return strings.Join(names, " and ")
}
