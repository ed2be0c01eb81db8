package course

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Grant is a token, and whose it is. The methods that return one are for use within an [Edit].
type Grant struct {
	Token   string   // It is "" if it is revoked, or was made with another key.
	Entrant *Entrant // It is nil for the organiser.
	Member  Row      // It is set if the token is a member's of a team, or is one of all.

	New      bool // It has just been made.
	Replaces bool // There was an earlier one.
	Revoked  bool
	Stranger string // For a name that was nobody's, it is a remark such as "; did you mean ...".
}

// Holder returns the name of the member, the entrant or the organiser.
func (g Grant) Holder() string {
	if g.Entrant == nil {
		return "the organiser"
	}
	return cmp.Or(g.Member.Label(), g.Entrant.Name)
}

// Remarks returns what whoever asked for a token under a name may not have expected.
func (g Grant) Remarks(name string) (remarks []string) {
	if g.Stranger != "" {
		remarks = append(remarks, name+g.Stranger)
	} else if g.Entrant != nil && g.Entrant.Name != name {
		remarks = append(remarks, fmt.Sprintf("%s is the entrant %s.", name, g.Entrant.Name))
	}
	if g.Replaces {
		remarks = append(remarks, fmt.Sprintf("This replaces the earlier token of %s.", g.Holder()))
	}
	return remarks
}

func (l *Ledger) readTokens() (err error) {
	if l.tokens == nil {
		l.tokens, err = readRing(l.dir)
	}
	return err
}

// Issue makes a token, in place of any that its holder had. That is the organiser if the name is
// "". Each member of a team has their own, unless the team is named. In a league, a name that
// is nobody's becomes an entrant.
func (l *Ledger) Issue(key Key, name string) (g Grant, err error) {
	if err := l.readTokens(); err != nil {
		return g, err
	}
	var holder *identity
	if name != "" {
		if g.Stranger, err = l.admit(name); err != nil {
			return g, err
		}
		if holder, err = l.findOrMeet(name); err != nil {
			return g, err
		}
		holder = l.person(holder)
		if g.Entrant = l.entrantOf[holder]; l.isMember(holder) {
			g.Member = *holder.Row
		}
	}
	g.Replaces = len(l.withdraw(holder)) > 0
	g.Token, g.New = l.issue(key, holder), true
	return g, nil
}

// admit makes an entrant of a name that is nobody's, and then returns a remark on it.
func (l *Ledger) admit(name string) (remark string, err error) {
	x, err := l.find(name)
	if name = norm.NFC.String(name); x != nil || err != nil || l.inManifest[name] || !l.manifest.IsLeague() {
		return "", err
	}
	if strings.TrimSpace(name) == "" || withoutVersion(name) != name || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return "", fmt.Errorf("%q cannot be an entrant's name: it must be plain text, and not end in @ and a number", name)
	}
	remark = " is a new entrant" + l.suggest(name)
	l.meet(name, false)
	return remark, nil
}

// issue takes nil for the organiser, whose token no key makes again.
func (l *Ledger) issue(key Key, holder *identity) (token string) {
	var t storedToken
	if holder == nil {
		t, token = storedToken{Organiser: true}, Key(rand.Text()).token("")
	} else {
		l.entrantOf[holder].settleName()
		t = storedToken{Identity: holder.ID, Salt: rand.Text()}
		token = key.token(t.Salt)
	}
	t.Hash = hashOf(token)
	l.tokens.Tokens = append(l.tokens.Tokens, t)
	return token
}

// withdraw removes the tokens of an identity and its parts, or with nil the organiser's. It
// returns those that were in force.
func (l *Ledger) withdraw(holder *identity) (inForce []storedToken) {
	l.tokens.Tokens = slices.DeleteFunc(l.tokens.Tokens, func(t storedToken) bool {
		isTheirs := holder == nil && t.Organiser || holder != nil && slices.Contains(slices.Collect(l.lineage(l.holder(t))), holder)
		if isTheirs && t.Hash != "" {
			inForce = append(inForce, t)
		}
		return isTheirs && (t.Hash != "" || l.person(l.holder(t)) == holder) // A member's revocation outlasts the team's token.
	})
	return inForce
}

// Revoke takes away the tokens that [Ledger.Issue] would replace, and returns their holder's
// name. [Ledger.IssueToAll] gives them no other.
func (l *Ledger) Revoke(name string) (who string, err error) {
	if err := l.readTokens(); err != nil {
		return "", err
	}
	var holder *identity
	if who = "the organiser"; name != "" {
		if holder, err = l.find(name); err != nil {
			return "", err
		} else if holder == nil {
			return "", fmt.Errorf("%s has no token%s", name, l.suggest(name))
		}
		holder = l.person(holder)
		if who = l.entrantOf[holder].Name; l.isMember(holder) {
			who = holder.Row.Label()
		}
	}
	if l.withdraw(holder) == nil {
		return "", fmt.Errorf("%s has no token", who)
	}
	for _, x := range l.Identities {
		if x == holder || x.isOnRoster() && l.root(x) == holder {
			l.tokens.Tokens = append(l.tokens.Tokens, storedToken{Identity: x.ID})
		}
	}
	return who, nil
}

// IssueToAll returns a grant for each student on the roster, in its order. It makes a token only
// for one who has never had one.
func (l *Ledger) IssueToAll(key Key) (grants []Grant, err error) {
	if err := l.readTokens(); err != nil {
		return nil, err
	}
	tokens, rows := l.byPerson(l.tokens), where(l.Identities, (*identity).isOnRoster)
	slices.SortFunc(rows, func(a, b *identity) int { return a.Row.Place - b.Row.Place })
	for _, row := range rows {
		g := Grant{Entrant: l.entrantOf[row], Member: *row.Row}
		theirs := tokens[row]
		g.New, g.Revoked = theirs == nil, theirs != nil
		for _, t := range theirs {
			if g.Revoked = g.Revoked && t.Hash == ""; hashOf(key.token(t.Salt)) == t.Hash {
				g.Token = key.token(t.Salt)
			}
		}
		if g.New {
			g.Token = l.issue(key, row)
		}
		grants = append(grants, g)
	}
	return grants, nil
}
