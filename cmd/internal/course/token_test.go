package course

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/planetwars/planetwars/tournament/rundir"
)

func TestTokensOfEachVersionAreRead(t *testing.T) {
	for _, dir := range []string{"testdata/v1", "testdata/v2"} {
		cache := &Cache{Dir: dir}
		for secret, want := range map[string]Holder{"pw_6F2PYRBRGIUZNX6NNAQBJILLL6": {Entrant: "x"}, "pw_BUAICJ2VL7MZBIWHG2X5CRA3UG": {Organiser: true}} {
			wantEqual(t, must(cache.Check(secret)), want)
		}
		if _, err := cache.Check(""); !errors.Is(err, ErrUnknownToken) {
			t.Errorf("an empty token gives %v", err)
		}
	}
}

func TestEditsAtOnceAreAllKept(t *testing.T) {
	t.Parallel()
	c, secrets := newClass(t), make([]string, 8)
	var editors sync.WaitGroup
	for i := range secrets {
		editors.Go(func() {
			c.edit(func(l *Ledger) error { secrets[i] = must(l.Issue(nil, fmt.Sprint(i))).Token; return nil })
		})
	}
	editors.Wait()
	for i, secret := range secrets {
		wantEqual(t, must((&Cache{Dir: c.dir}).Check(secret)).Entrant, fmt.Sprint(i))
	}
	for _, name := range []string{string(rundir.TokensFile), string(rundir.StudentsFile)} {
		if mode := must(os.Stat(filepath.Join(c.dir, name))).Mode(); runtime.GOOS != "windows" && mode.Perm() != 0o600 {
			t.Errorf("%s has mode %v", name, mode)
		}
	}
}

func TestIssuingToAllLosesAndRevivesNoToken(t *testing.T) {
	c := newClass(t)
	issue := func(key string) (tokens []string) {
		c.edit(func(l *Ledger) error {
			for _, g := range must(l.IssueToAll(Key(key))) {
				tokens = append(tokens, g.Token)
			}
			return nil
		})
		return tokens
	}
	revoke := func(name string) { c.edit(func(l *Ledger) error { _, err := l.Revoke(name); return err }) }
	const roster = "login,group\nann,Red\nbo,Red\ncy,Blue\ndi,Blue\n"
	c.setRoster(roster)
	first := issue("mine")
	wantEqual(t, issue("another's"), make([]string, 4))
	revoke("ann")
	revoke("Blue")
	c.edit(func(l *Ledger) error { _, err := l.Issue(nil, "Blue"); return err })
	c.setRoster(strings.Replace(roster, "di,Blue", "di,", 1) + "ed,\n")
	second := issue("mine")
	wantEqual(t, second[:4], []string{"", first[1], "", ""})

	cache := &Cache{Dir: c.dir}
	var holders []string
	for _, secret := range append(first, second[4]) {
		holder, _ := cache.Check(secret)
		holders = append(holders, holder.Entrant)
	}
	wantEqual(t, holders, []string{"", "Red", "", "", "ed"})
}
