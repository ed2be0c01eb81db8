package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// wantRows compares some columns of the gradebook, in which each student must have one row.
func (c *course) wantRows(columns string, want map[string]string) {
	c.Helper()
	got := map[string]string{}
	for _, row := range readCSV(c.T, c.run("report", "cs101", "--format", "csv")) {
		var cells []string
		for column := range strings.FieldsSeq(columns) {
			cells = append(cells, row[column])
		}
		if row["bot"] != "anchor" {
			got[row["full_name"]] += strings.Join(cells, "|")
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		c.Errorf("%s (-want +got):\n%s", columns, diff)
	}
}

// The second release began this course, and left it with two faults. Its last add took Ann back
// from her upload, and Dee's token and folder are two entrants. It goes on with a team, a
// nickname, a deadline and an extension, and ends with grades for Canvas.
func TestACourseOfTheSecondReleaseGoesOnToItsGrades(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	c := &course{T: t, dir: t.TempDir(), sandbox: true}
	if err := os.CopyFS(c.dir, os.DirFS("testdata/release2-course")); err != nil {
		t.Fatal(err)
	}
	tokens := map[string]string{}
	for _, row := range readCSV(t, strings.Join(lines(filepath.Join(c.dir, "tokens.csv")), "\n")) {
		tokens[row["full_name"]] = row["token"]
	}
	stored, publicTable := c.games(), c.run("report", "cs101", "--format", "markdown")
	c.mustSay(publicTable, "20 games between 6 of 7 bots", "Comet")
	c.mustSay(c.run("report", "cs101", "--bot", "Poe, Cy"), "Version 1 of Poe, Cy plays on", "exit status 3")

	// The first change mends both, and keeps the public names.
	rayInPublic := strings.Fields(c.run("league", "who", "cs101", "102"))[2]
	c.run("league", "deadline", "cs101", "2999-01-01 12:00")
	c.mustSay(publicTable, rayInPublic)
	c.mustSay(c.run("league", "who", "cs101", rayInPublic), "raybob is "+rayInPublic+" in public")
	c.wantRows("bot version source late", map[string]string{
		"Lee, Ann": "leeann|2|upload|false", "Ray, Bob": "raybob|1|canvas|true", "Poe, Cy": "Poe, Cy|1|upload|false",
		"Fox, Dee": "Fox, Dee|1|upload|false", "Kim, Eun": "Kim, Eun|||",
	})

	// Canvas's next download has a team, whose name ends in digits, and Ann's old hand-in again.
	writeFiles(t, c.dir, map[string]string{
		"canvas.csv": "Student,ID,SIS User ID,SIS Login ID,Section,Group\nPoints Possible,,,,,\n" + `"Lee, Ann",101,s1,annl,A,
"Ray, Bob",102,s2,bobr,A,
"Poe, Cy",103,s3,cyp,A,
"Fox, Dee",104,s4,deef,A,
"Kim, Eun",105,s5,eunk,A,Crew_2027
"Orr, Gil",106,s6,gilo,A,Crew_2027
"Uhl, Hal",107,s7,halu,A,
`,
		"late/bot.sh": waster(2), "cheat/bot.sh": strings.Replace(waster(1), "$n 0", "99 0", 1),
	})
	download := map[string]string{"leeann_101_9001_bot.sh": waster(40), "raybob_LATE_102_9002_bot.sh": waster(30), "crew_2027_105_9003_bot.sh": waster(45)}
	c.mustSay(c.add(map[string]map[string]string{"week2.zip": download}, "--roster", "canvas.csv"), "leeann plays version 2, which is newer", "Crew_2027 is added.")
	older := map[string]string{"crew_2027_106_9003_bot.sh": waster(45), "raybob_LATE_102_9002_bot.sh": waster(30)}
	download = map[string]string{"crew_2027_106_9004_bot.sh": waster(15), "raybob_LATE_102_9005_bot.sh": strings.Replace(waster(1), "$n 0", "99 0", 1)}
	c.mustSay(c.add(map[string]map[string]string{"week3.zip": download}), "Crew_2027 is now version 2.", "raybob stays at version 1", "forfeits every game")
	c.add(map[string]map[string]string{"week2.zip": older})
	c.mustSay(c.add(map[string]map[string]string{"mail.zip": {"Harry.sh": waster(48)}}), "Harry is added.")
	c.mustSay(c.run("league", "join", "cs101", "Harry", "s7"), "are the entrant Harry")

	// After the deadline only the team can upload, and a restart opens nothing.
	c.run("league", "deadline", "cs101", "2001-01-01 12:00")
	c.mustSay(c.run("league", "deadline", "cs101", "2999-01-01 12:00", "--for", "gilo"), "closed on Monday 1 January 2001", "Crew_2027 has an extension")
	site := behindPassword(t, startSite(t, c.dir, "cs101", "--uploads"))
	for _, upload := range []struct {
		student, bot, want string
		status             int
	}{
		{"Lee, Ann", "late", "uploads closed", 2}, {"Lee, Ann", "--version=1", "uploads closed", 2},
		{"Kim, Eun", "late", "entered as version 3", 0}, {"Kim, Eun", "cheat", "version 3 plays on: it forfeits every game", 2},
		{"Kim, Eun", "--version=2", "Version 2 of Crew_2027 plays", 0},
	} {
		said, status := submit(t, c.dir, tokens[upload.student], site, upload.bot)
		if status != upload.status || !strings.Contains(said, upload.want) || strings.Contains(said, "sesame") || strings.Contains(said, c.dir) {
			t.Errorf("%+v: status %d:\n%s", upload, status, said)
		}
	}

	c.run("league", "deadline", "cs101", "2998-01-01 12:00")
	c.run("league", "run", "cs101", "--games", "200", "--replays", "none")
	if !slices.Equal(c.games()[:len(stored)], stored) {
		t.Error("the stored games have changed")
	}
	c.wantRows("rank bot version source late group", map[string]string{
		"Lee, Ann": "1|leeann|2|upload|false|", "Kim, Eun": "2|Crew_2027|2|canvas|false|Crew_2027", "Orr, Gil": "2|Crew_2027|2|canvas|false|Crew_2027",
		"Poe, Cy": "3|Poe, Cy|1|upload|false|", "Fox, Dee": "4|Fox, Dee|1|upload|false|", "Ray, Bob": "5|raybob|1|canvas|true|", "Uhl, Hal": "6|Harry|1|folder||",
	})
	points := map[string]float64{}
	for _, row := range readCSV(t, c.run("report", "cs101", "--format", "canvas", "--points", "10"))[1:] {
		points[row["ID"]], _ = strconv.ParseFloat(row["Planet Wars"], 64)
	}
	var order []float64
	for _, id := range []int{107, 102, 104, 103, 106, 101} {
		order = append(order, points[fmt.Sprint(id)])
	}
	if len(points) != 7 || points["105"] != points["106"] || !slices.IsSorted(order) || order[0] <= 0 || order[0] > 3 || order[5] < 9 {
		t.Errorf("the grades are %v", points)
	}
	public := strings.ToLower(c.run("report", "cs101") + c.run("report", "cs101", "--format", "markdown"))
	for _, name := range []string{"leeann", "raybob", "poe", "fox", "deef", "crew", "harry"} {
		if strings.Contains(public, name) {
			t.Errorf("%s is in public:\n%s", name, public)
		}
	}
}
