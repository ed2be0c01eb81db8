package course

import (
	"strings"
	"testing"
)

func TestANameOnTheWebsiteStaysWithItsStudent(t *testing.T) {
	dir := t.TempDir()
	for _, week := range []struct{ roster, want string }{
		{"name\nAda\nBen\nBen\nCy\n", "1,2,3,4"},
		{"name,id\nCy,c\nDi,d\nBen,b1\nAda,a\nBen,b2\n", "4,5,2,1,3"},
		{"name,id\nBen,b2\nAda,e\nAda Renamed,A\nDi,d2\n", "3,6,1,5"},
	} {
		b := must(Read(dir))
		check(setRoster(t, b, week.roster))
		check(b.Save(dir))
		var numbers []string
		for _, r := range must(Read(dir)).Anonymous().roster {
			numbers = append(numbers, strings.TrimPrefix(r.Alias, "entrant-"))
		}
		wantEqual(t, strings.Join(numbers, ","), week.want)
	}
}
