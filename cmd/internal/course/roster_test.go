package course

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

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
		wantEqual(t, must(readRoster(t, content)).rows, []Row{{Name: "Paz, José", ID: "007", Number: "007", Alias: "Comet"}, {Name: "Bo Wu", ID: "8", Number: "8"}})
	}
}

func TestThePlatformsExportsAreRead(t *testing.T) {
	for _, c := range []struct {
		content string
		want    []Row
	}{
		{"name\nLee, Ann\n", []Row{{Name: "Lee, Ann"}}},
		{
			"Student,ID,SIS User ID,SIS Login ID,Section,Bot (7)\n,,,,,Manual Posting\n    Points Possible,,,,,10\n" +
				"\"Lee, Ann\",101,S1,alee,A,\n\"Student, Test\",199,,0f3a,A,\n",
			[]Row{{Name: "Lee, Ann", ID: "101", Login: "alee", CanvasID: "101", Number: "S1", Username: "alee"}},
		},
		{
			"name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id\n\"Lee, Ann\",101,S1,alee,A,Red,7\n",
			[]Row{{Name: "Lee, Ann", ID: "101", Login: "alee", CanvasID: "101", Username: "alee", Group: "Red"}},
		},
		{"First name,Last name,Email address,Groups\nAnn,Lee,a@example.edu,\n", []Row{{Name: "Ann Lee", ID: "a@example.edu", Email: "a@example.edu"}}},
		{
			"Identifier,Full name,Email address,Status\nParticipant 11,Ann Lee,a@example.edu,\nParticipant 12,,,\n",
			[]Row{{Name: "Ann Lee", ID: "a@example.edu", Email: "a@example.edu", Others: []string{"11"}}, {ID: "12"}},
		},
		{
			"identifier,github_username,github_id,name\nAnn Lee,ann-l,5,annie\ns2,bo,6,Bo Wu\ns3,,,\n",
			[]Row{{Name: "Ann Lee", ID: "Ann Lee", Login: "ann-l"}, {Name: "Bo Wu", ID: "s2", Login: "bo"}, {ID: "s3"}},
		},
	} {
		wantEqual(t, must(readRoster(t, c.content)).rows, c.want)
	}
}

func TestABadRosterIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		"":                               "no column is headed name, id or login",
		"Ann,1\nBo,2\n":                  "no column is headed name, id or login",
		"PK\x03\x04\x00":                 `save it as "CSV UTF-8"`,
		"title\nalias\nX\n":              "line 2: no column says whose each alias or group is",
		"name,Full name\n":               `line 1: the columns "name" and "Full name" mean the same`,
		"name,id\n":                      "no student below the headings in line 1",
		"name,id\nA,1\n\nB,1\n":          `line 4: the id "1" is in line 2 too`,
		"name,alias\nA,Comet\nB,comet\n": `line 3: the alias "comet" is in line 2 too`,
		"name,alias\n,Comet\n":           `line 2: the alias "Comet" is nobody's`,
		"name,alias\nA,B@2\n":            `line 2: the alias "B@2" ends in @`,
		"name,id\nLee, Ann,1\n":          "line 2 has more cells",
		"name,x\nA,\"open\nB,\n":         "line 2 has a quotation mark out of place",
	} {
		if _, err := readRoster(t, content); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestALineOfPunctuationIsNoStudent(t *testing.T) {
	for _, content := range []string{"```csv\nname,id\nAnn Lee,1\n```\n", "name\n-----\nAnn Lee\n,\n"} {
		if roster := must(readRoster(t, content)).rows; len(roster) != 1 || roster[0].Name != "Ann Lee" {
			t.Errorf("%q gives %v", content, roster)
		}
	}
}
