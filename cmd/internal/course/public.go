package course

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/course/alias"
)

// Aliases returns the public name for each name that must not be shown.
func (l *Ledger) Aliases() alias.Table { return l.aliases }

// isPrivate reports whether the folder knows of students.
func (l *Ledger) isPrivate() bool {
	return slices.ContainsFunc(l.Identities, func(x *identity) bool { return x.Account == nil || !x.Account.isPlain() })
}

// isHidden is false for one of the organiser's own bots.
func (e *Entrant) isHidden() bool {
	return slices.ContainsFunc(e.identities, func(x *identity) bool { return !x.Trusted || e.ledger.mayBeStudent(x.Account) })
}

// secret must be one that classmates cannot work out, or they could tell whose each name is.
func (l *Ledger) secret() string {
	if l.Secret != "" {
		return l.Secret
	}
	return fmt.Sprintf("%.16x", sha256.Sum256(l.seed))
}

// salt returns what no classmate knows all of, if there are students to hide. Unlike a league's
// secret it is not drawn, so the same hand-ins still give the same games.
func (l *Ledger) salt(deliveries []*Delivery) (salt []string) {
	if !l.isPrivate() {
		return nil
	}
	for _, b := range l.manifest.Bots {
		salt = append(salt, b.ID)
	}
	for _, d := range deliveries {
		salt = append(salt, fmt.Sprint(d.Entrant, d.Files, d.Order))
	}
	return salt
}

// givePublicNames gives each student their alias, or else a name that is drawn for them once.
func (l *Ledger) givePublicNames() {
	l.aliases = alias.Table{}
	if !l.isPrivate() {
		return
	}
	hidden := where(l.entrants, (*Entrant).isHidden)
	taken := l.drawNames(hidden)
	for _, e := range hidden {
		drawn := e.own[slices.IndexFunc(e.own, func(x *identity) bool { return x.Public != "" })].Public
		switch wanted := e.alias(); {
		case wanted != "" && (!taken.has(wanted) || e.hasName(wanted)):
			e.Public = wanted
			taken.add(wanted)
		case wanted != "":
			l.note("the alias %q of %s is another's name, and is not used: change it in the roster", wanted, e.Name)
			fallthrough
		default:
			if e.Public = drawn; l.inManifest[drawn] { // The organiser has since given a bot that name.
				e.Public = taken.take(drawn)
			}
		}
		l.aliases[e.Name] = e.Public
	}
	for _, x := range l.Identities { // Old replays, or a tournament's results, may have other names too.
		if e := l.entrantOf[x]; x.Name != "" && x.Name != e.Name && e.Public != "" {
			l.aliases[x.Name] = taken.take(e.Public)
		}
	}
}

// drawNames returns all the names that there now are, real or drawn.
func (l *Ledger) drawNames(hidden []*Entrant) nameSet {
	taken, inUse := nameSet{}, nameSet{}
	for name := range l.taken {
		taken.add(name)
	}
	places := map[*identity]int{}
	for i, x := range l.Identities {
		places[x] = i
		taken.add(x.Public)
		if x.Row != nil {
			inUse.add(x.Row.Alias)
		}
	}
	secret := l.secret()
	for _, e := range hidden {
		if slices.ContainsFunc(e.own, func(x *identity) bool { return x.Public != "" }) {
			continue
		}
		x := e.own[0]
		for try := 0; x.Public == "" || taken.has(x.Public) || inUse.has(x.Public); try++ {
			x.Public = friendlyName(sha256.Sum256(fmt.Appendln(nil, secret, places[x], try)), try)
		}
		taken.add(x.Public)
	}
	return taken
}

// alias returns the one alias that the roster gives the entrant's members, or "".
func (e *Entrant) alias() (alias string) {
	members := e.Members
	if members == nil && e.root.Row != nil { // One who has left the class keeps theirs.
		members = []Row{*e.root.Row}
	}
	for _, r := range members {
		if alias != "" && r.Alias != "" && caseless(r.Alias) != caseless(alias) {
			return ""
		} else if alias == "" {
			alias = r.Alias
		}
	}
	return alias
}

// hasName reports whether a name is the entrant's own, real or drawn.
func (e *Entrant) hasName(name string) bool {
	name = caseless(name)
	return caseless(e.Name) == name || slices.ContainsFunc(e.identities, func(x *identity) bool {
		return caseless(x.Name) == name || caseless(x.Public) == name
	})
}

// friendlyName adds a number once the plain names are running out.
func friendlyName(random [sha256.Size]byte, try int) string {
	const plainTries = 4
	name := qualities[int(random[0])%len(qualities)] + "-" + creatures[int(random[1])%len(creatures)]
	if try < plainTries {
		return name
	}
	return fmt.Sprint(name, "-", 10+int(random[2])%90)
}

// None of these words is a common name, and no pair is unkind.
var (
	qualities = strings.Fields(`agile airy alpine arctic astral atomic azure balmy brave breezy bright brisk calm cheery
		clever cobalt cosmic cozy daring deft eager epic fair festive fiery frosty gentle gilded glad grand happy hardy
		humble icy jolly jovial keen kind lively lofty loyal lucid lucky lunar magic merry mighty misty nimble noble
		orbital plucky polar quick quiet rapid regal shiny silent snowy solar steady swift witty`)
	creatures = strings.Fields(`alpaca avocet badger beetle bison camel caribou cheetah cicada condor cougar coyote cricket
		dingo dolphin egret ermine falcon ferret firefly gazelle gecko gibbon giraffe gopher hedgehog heron ibex ibis
		iguana impala jaguar kestrel kiwi koala lemur leopard llama lobster lynx macaw magpie marmot meerkat moose
		narwhal newt ocelot octopus okapi orca osprey otter panda pelican penguin puffin quail quokka tapir toucan
		walrus yak zebra`)
)
