package store

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// setApart numbers a name that is taken, if it has lost bytes. JSON stores every byte that
// is not UTF-8 as the same character, so two names can go in and one come out.
func setApart(name string, isTaken func(string) bool) string {
	if !strings.Contains(name, string(utf8.RuneError)) {
		return name
	}
	apart := name
	for n := 2; isTaken(apart); n++ {
		apart = fmt.Sprintf("%s#%d", name, n)
	}
	return apart
}

func (m Manifest) setBotsApart() {
	taken := map[string]bool{}
	for i, b := range m.Bots {
		m.Bots[i].Name = setApart(b.Name, func(name string) bool { return taken[name] })
		taken[m.Bots[i].Name] = true
	}
}
