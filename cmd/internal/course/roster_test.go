package course

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func setRoster(t *testing.T, b *Book, content string) error {
	path := filepath.Join(t.TempDir(), "roster.csv")
	check(os.WriteFile(path, []byte(content), 0o666))
	return b.SetRoster(path)
}

func withRoster(t *testing.T, content string) *Book {
	b := new(Book)
	check(setRoster(t, b, content))
	return b
}

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	const plain = "name,id,alias\n\"Paz, José\",007,Comet\nBo Wu,8,\n"
	for _, content := range []string{
		plain,
		"\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		strings.ReplaceAll(plain, "\n", "\r"),
		strings.ReplaceAll(plain, "é", "\xe9"),
		strings.ReplaceAll(plain, "é", "e\u0301"),
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Alias\tName\tID\nComet\tPaz, José\t007\n\tBo Wu\t8\n")),
		"sep=|\nname|id|alias\nPaz, José|007|Comet\nBo Wu|8\n",
		"Student;\"AI\" course\n;;\n NAME ;Id;Alias;Mark\nPaz,\u00a0 José;007;Comet;1,5\n;;;\n\nBo Wu;8.0;;;\nTotal;;;1,5\n",
	} {
		wantEqual(t, withRoster(t, content).roster, []row{{Name: "Paz, José", ID: "007", Alias: "Comet"}, {Name: "Bo Wu", ID: "8"}})
	}
}

func TestThePlatformsExportsAreRead(t *testing.T) {
	for _, c := range []struct {
		content string
		want    []row
	}{
		{"name\nLee, Ann\n", []row{{Name: "Lee, Ann"}}},
		{
			"Student,ID,SIS User ID,SIS Login ID,Section,Bot (7)\n,,,,,Manual Posting\n    Points Possible,,,,,10\n" +
				"\"Lee, Ann\",101,S1,alee,A,\n\"Student, Test\",199,,0f3a,A,\n",
			[]row{{Name: "Lee, Ann", ID: "101", Login: "alee", Others: []string{"S1"}, Canvas: true}},
		},
		{"First name,Last name,Email address,Groups\nAnn,Lee,a@example.edu,\n", []row{{Name: "Ann Lee", ID: "a@example.edu"}}},
		{
			"Identifier,Full name,Email address,Status\nParticipant 11,Ann Lee,a@example.edu,\nParticipant 12,,,\n",
			[]row{{Name: "Ann Lee", ID: "a@example.edu", Others: []string{"11"}}, {ID: "12"}},
		},
		{
			"identifier,github_username,github_id,name\nAnn Lee,ann-l,5,annie\ns2,bo,6,Bo Wu\ns3,,,\n",
			[]row{{Name: "Ann Lee", ID: "Ann Lee", Login: "ann-l"}, {Name: "Bo Wu", ID: "s2", Login: "bo"}, {ID: "s3"}},
		},
	} {
		wantEqual(t, withRoster(t, c.content).roster, c.want)
	}
}

func TestABadRosterChangesNothing(t *testing.T) {
	b := withRoster(t, "name\nAnn\n")
	for content, want := range map[string]string{
		"":                               "no column is headed name, id or login",
		"Ann,1\nBo,2\n":                  "no column is headed name, id or login",
		"PK\x03\x04\x00":                 `save it as "CSV UTF-8"`,
		"title\nalias\nX\n":              "line 2: no column says whose each alias is",
		"name,Full name\n":               `line 1: the columns "name" and "Full name" mean the same`,
		"name,id\n":                      "no student below the headings in line 1",
		"name,id\nA,1\n\nB,1\n":          `line 4: the id "1" is in line 2 too`,
		"name,alias\nA,Comet\nB,comet\n": `line 3: the alias "comet" is in line 2 too`,
		"name,alias\n,Comet\n":           `line 2: the alias "Comet" is nobody's`,
		"name,alias\nA,B@2\n":            `line 2: the alias "B@2" ends in @`,
		"name,id\nLee, Ann,1\n":          "line 2 has more cells",
		"name,x\nA,\"open\nB,\n":         "line 2 has a quotation mark out of place",
	} {
		if err := setRoster(t, b, content); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
	wantEqual(t, b.roster, []row{{Name: "Ann"}})
}

func TestALineOfPunctuationIsNoStudent(t *testing.T) {
	for _, content := range []string{"```csv\nname,id\nAnn Lee,1\n```\n", "name\n-----\nAnn Lee\n,\n"} {
		if roster := withRoster(t, content).roster; len(roster) != 1 || roster[0].Name != "Ann Lee" {
			t.Errorf("%q gives %v", content, roster)
		}
	}
}
