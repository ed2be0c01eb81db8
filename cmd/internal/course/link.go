package course

import (
	"fmt"
	"slices"
)

// A linker makes each account part of what it surely belongs to. A link lasts, unless better
// evidence comes: a team's name or an id overrules a student's name.
type linker struct {
	*Ledger
	doubted   map[string]bool // It has the folded names that two students have.
	canvasIDs map[string]int  // It counts how many have come under each folded name.

	lasting map[*identity][]*account // It has each person's accounts with a lasting id.
}

func (l *Ledger) link() {
	k := &linker{Ledger: l, doubted: map[string]bool{}, canvasIDs: map[string]int{}}
	for x := range l.accounts() {
		name := fold(x.Account.Name)
		k.doubted[name] = k.doubted[name] || x.Doubtful
		if x.Account.Platform == canvas {
			k.canvasIDs[name]++
		}
	}
	k.findCanvasTeams()
	for x := range l.accounts() {
		if target := k.sureMatch(x); target != nil {
			k.attach(x, target)
		}
	}
	k.lasting = map[*identity][]*account{}
	for x := range l.accounts() {
		if x.Account.hasLastingID() && !k.isCanvasTeam(x.Account) {
			k.lasting[l.person(x)] = append(k.lasting[l.person(x)], x.Account)
		}
	}
	for x := range l.accounts() {
		if row := only(l.index.rowsByName(x.Account)); row != nil && k.nameIsProof(x.Account) && !k.isCanvasTeam(x.Account) {
			k.merge(row, x)
		}
	}
	k.mergePeers()
}

// findCanvasTeams tells a team's name from a student's, even if the roster has no groups. Canvas
// gives a team's files the id of any one member, so the name is not that of the id's row, or the
// same file comes under two ids.
func (k *linker) findCanvasTeams() {
	k.canvasTeams = map[string]bool{}
	owners := map[string]*identity{} // Its keys join a name and a file.
	for x := range k.accounts() {
		a, name := x.Account, fold(x.Account.Name)
		if a.Platform != canvas || k.doubted[name] {
			continue
		}
		if row := k.misnamedRow(a); row != nil && (row.Row.CanvasID != "" || k.canvasIDs[name] > 1) {
			k.canvasTeams[name] = true
		}
		for _, file := range a.Files {
			key := fmt.Sprint(name, " ", file)
			k.canvasTeams[name] = k.canvasTeams[name] || owners[key] != nil
			owners[key] = x
		}
	}
}

// misnamedRow returns the row with a Canvas account's id, if that has quite another name.
func (k *linker) misnamedRow(a *account) *identity {
	if row := only(k.index.rowsByID(a)); a.Platform == canvas && row != nil && !k.index.agreesInName(row, a.Name) {
		return row
	}
	return nil
}

func (l *Ledger) isCanvasTeam(a *account) bool {
	return a.Platform == canvas && l.canvasTeams[fold(a.Name)]
}

// nameIsProof is false for a name that two students may have.
func (k *linker) nameIsProof(a *account) bool {
	name := fold(a.Name)
	return !k.doubted[name] && (k.canvasIDs[name] <= 1 || k.canvasTeams[name])
}

// sureMatch returns the team or row that an account's name or id leaves no doubt of, or nil.
func (k *linker) sureMatch(x *identity) *identity {
	a := x.Account
	team, row, member := only(k.index.teamsOf(a)), only(k.index.rowsByID(a)), k.misnamedRow(a)
	isInTeam := k.person(x).Team != ""
	switch {
	case team != nil && (row == nil || member != nil || k.root(row) == k.root(team)):
		return team
	case team != nil && a.Platform != canvas: // It has one's name and another's id.
		return nil
	case member != nil && k.isMember(member) && !isInTeam:
		return k.root(member)
	case k.isCanvasTeam(a), member != nil && isInTeam:
		return nil
	}
	return row
}

// isPlaced reports whether an identity is part of a row of the roster, or of a team.
func (l *Ledger) isPlaced(x *identity) bool {
	person := l.person(x)
	return person.isOnRoster() || person.Team != ""
}

// attach makes an account part of a row or team, and with it all that it is one with.
func (k *linker) attach(x, target *identity) {
	switch {
	case k.person(x) == k.person(target):
	case !k.isPlaced(x):
		k.root(x).PartOf = target.ID
	case !slices.ContainsFunc(slices.Collect(k.lineage(x)), func(above *identity) bool { return above.Joined }):
		x.PartOf = target.ID
	}
}

// merge makes two identities one, unless they are known to be two. So are two rows, even if
// one has left the roster.
func (k *linker) merge(a, b *identity) {
	a, b = k.person(a), k.person(b)
	if k.isPlaced(b) || b.Row != nil && !k.isPlaced(a) {
		a, b = b, a
	}
	areTwo := slices.ContainsFunc(k.lasting[a], func(mine *account) bool {
		return slices.ContainsFunc(k.lasting[b], func(theirs *account) bool {
			return mine.Platform == theirs.Platform && caseless(mine.ID) != caseless(theirs.ID)
		})
	})
	if a != b && !k.isPlaced(b) && b.Row == nil && !areTwo {
		b.PartOf = a.ID
		k.lasting[a] = append(k.lasting[a], k.lasting[b]...)
	}
}

// mergePeers links the accounts that show, without a roster, that they are one author's.
func (k *linker) mergePeers() {
	first := map[string]*identity{}
	meet := func(x *identity, key ...any) {
		if earlier := first[fmt.Sprintln(key...)]; earlier != nil {
			k.merge(earlier, x)
		} else {
			first[fmt.Sprintln(key...)] = x
		}
	}
	byFile, byName := map[int64][]*identity{}, map[string][]*identity{}
	for x := range k.accounts() {
		a, name := x.Account, fold(x.Account.Name)
		switch {
		case k.isCanvasTeam(a), a.Platform == moodle && k.nameIsProof(a) && len(k.index.byName[name]) <= 1:
			meet(x, a.Platform, "name", caseless(a.Name))
		case a.Platform == canvas && k.canvasIDs[name] == 1: // A student may change their name.
			meet(x, canvas, "id", a.ID)
		}
		if !a.isPlain() {
			byName[caseless(a.Name)] = append(byName[caseless(a.Name)], x)
		}
		for _, file := range a.Files {
			if !a.isAnonymous() {
				byFile[file] = append(byFile[file], x)
			}
		}
	}
	for x := range k.accounts() {
		var peers []*identity
		switch a := x.Account; {
		case a.isAnonymous():
			for _, file := range a.Files {
				peers = append(peers, byFile[file]...)
			}
		case a.isPlain() && !x.Trusted && k.nameIsProof(a):
			peers = byName[caseless(a.Name)]
		}
		if peers != nil && !slices.ContainsFunc(peers, func(peer *identity) bool { return k.person(peer) != k.person(peers[0]) }) {
			k.merge(peers[0], x)
		}
	}
}

// doubt marks the accounts that came together, and so are different students, though their
// names would make them one.
func (l *Ledger) doubt(together []*identity) {
	type claim struct {
		platform, name string
		row            *identity
	}
	first := map[claim]*identity{}
	for _, x := range together {
		claims := []claim{{platform: x.Account.Platform, name: fold(x.Account.Name)}}
		if row := only(l.index.candidates(x.Account)); row != nil {
			claims = append(claims, claim{platform: x.Account.Platform, row: row})
		}
		for _, c := range claims {
			if earlier := first[c]; earlier != nil && earlier != x {
				earlier.Doubtful, x.Doubtful = true, true
			}
			first[c] = x
		}
	}
}

// meetBots gives an identity to each bot that has none, and is a hand-in or is named after a student or a team.
func (l *Ledger) meetBots() {
	known := map[string]bool{}
	for _, x := range l.Identities {
		known[x.Name] = true
	}
	submitted := map[string]bool{}
	for _, b := range l.manifest.Bots {
		known[b.EntrantName()], submitted[b.EntrantName()] = known[b.EntrantName()] || l.manifest.IsAnchor(b) && !b.Submitted, submitted[b.EntrantName()] || b.Submitted
	}
	var met []*identity
	for _, name := range l.manifest.Entrants() {
		if a := (&account{Name: withoutVersion(name)}); !known[name] && !known[a.Name] && (submitted[name] || l.mayBeStudent(a)) {
			known[a.Name] = true
			met = append(met, l.add(&identity{Account: a, Name: a.Name, Trusted: !submitted[name]}))
		}
	}
	l.doubt(met)
	l.adopt(met...)
}

func (l *Ledger) mayBeStudent(a *account) bool {
	return len(l.index.candidates(a)) > 0 || len(l.index.teamsOf(a)) > 0
}
