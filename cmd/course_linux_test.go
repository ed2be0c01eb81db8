package cmd

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// waster returns a bot that throws so many ships at planet 0. Of two, the one that wastes
// fewer wins, so every result in a course is known in advance.
func waster(ships int) string {
	return fmt.Sprintf(`#!/bin/sh
n=0; while read -r kind x y owner rest; do
	[ "$kind $owner" = "P 1" ] && echo "$n 0 %d"
	n=$((n + 1)); [ "$kind" = go ] && { echo go; n=0; }
done
`, ships)
}

// lawfulWaster is like waster, but gives no illegal order in any position.
func lawfulWaster(ships int) string {
	return strings.NewReplacer("owner rest", "owner ships rest", "] && echo", fmt.Sprintf("] && [ $n -gt 0 ] && [ $ships -ge %d ] && echo", ships)).Replace(waster(ships))
}

// pit is the map on which the one that wastes fewer wins.
const pit = "P 1 0 0 500 0\nP 0 0 1 100 1\nP 2 0 2 100 1\n"

func zipOf(t *testing.T, files map[string]string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write([]byte(files[name]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func readCSV(t *testing.T, text string) (rows []map[string]string) {
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, heading := range records[0] {
			row[heading] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// A course is a league's folder, and what its gradebook should say.
type course struct {
	*testing.T
	dir     string
	sandbox bool
	wastes  map[string]int               // by version
	want    map[string]map[string]string // cells by entrant and column
}

func (c *course) run(args ...string) string {
	return output(c, command(c, c.dir, "planetwars", args...))
}

// handIn returns a bot, and notes that it will be an entrant's next version.
func (c *course) handIn(name string, waste int, cells map[string]string) string {
	if c.want[name] == nil {
		c.want[name] = map[string]string{"problem": ""}
	}
	version, _ := strconv.Atoi(c.want[name]["version"])
	c.want[name]["version"] = strconv.Itoa(version + 1)
	maps.Copy(c.want[name], cells)
	c.wastes[name+"@"+c.want[name]["version"]] = waste
	return lawfulWaster(waste)
}

// add enters archives, and then deletes them.
func (c *course) add(archives map[string]map[string]string, more ...string) string {
	args := append([]string{"league", "add", "cs101", "--no-sandbox=" + strconv.FormatBool(!c.sandbox)}, more...)
	for _, name := range slices.Sorted(maps.Keys(archives)) {
		writeFiles(c, c.dir, map[string]string{name: zipOf(c.T, archives[name])})
		defer os.Remove(filepath.Join(c.dir, name))
		args = append(args, "--bots-from", name)
	}
	return c.run(args...)
}

// runUntilIdle ends the run with Ctrl-C, which must be no failure.
func (c *course) runUntilIdle() {
	log, err := os.Create(filepath.Join(c.dir, "run.log"))
	if err != nil {
		c.Fatal(err)
	}
	defer log.Close()
	runner := command(c, c.dir, "planetwars", "league", "run", "cs101", "--no-sandbox", "--replays", "none")
	runner.Stderr = log
	start(c, runner)
	for len(lines(log.Name())) < 2 { // the first line says that it has begun
		played := len(c.games())
		eventually(c, "the league plays on, or idles", func() bool {
			time.Sleep(50 * time.Millisecond)
			return len(c.games()) > played || len(lines(log.Name())) > 1
		})
	}
	c.mustSay(lines(log.Name())[1], "More games would teach little")
	if err := errors.Join(runner.Process.Signal(os.Interrupt), runner.Wait()); err != nil {
		c.Errorf("%v: %q", err, lines(log.Name()))
	}
}

func (c *course) games() []string { return lines(filepath.Join(c.dir, "cs101", "games.jsonl")) }

func (c *course) mustSay(said string, phrases ...string) {
	c.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			c.Errorf("no %q in\n%s", phrase, said)
		}
	}
}

// Twelve students use Canvas, two of them namesakes, and eight use Moodle. One of those
// joins in the third week, and one more on the roster never hands in.
func TestAThreeWeekCourse(t *testing.T) {
	t.Parallel()
	c := &course{T: t, dir: t.TempDir(), wastes: map[string]int{"anchor@1": 50}, want: map[string]map[string]string{"anchor": {"version": "1", "elo": "0"}}}
	roster := []string{"\ufeffName;ID;Alias", "Never, Ned;900;Ghost"}
	canvas, moodle := map[string]string{}, map[string]string{}
	canvasName := func(i int) string { return "lee" + string(rune('a'+min(i, 10))) }
	for i := range 12 {
		id, entrant := strconv.Itoa(100+i), canvasName(i)
		if i >= 10 {
			entrant += "-" + id
		}
		roster = append(roster, fmt.Sprintf("Lee, %s;%s;Comet %d", strings.ToUpper(canvasName(i)[3:]), id, i))
		cells := map[string]string{"platform": "canvas", "platform_id": id, "late": "false", "alias": fmt.Sprint("Comet ", i)}
		canvas[fmt.Sprintf("%s_%s_50%d_bot.sh", canvasName(i), id, i)] = c.handIn(entrant, 21+4*i, cells)
	}
	moodlers := []string{"José Ruiz", "张伟", "Ann Cho", "Bo Dahl", "Cy Eze", "Di Fox", "Ed Gold", "Flo Hart"}
	toMoodle := func(i, id int, bot string) {
		moodle[fmt.Sprintf("%s_%d_assignsubmission_file_/bot.zip", moodlers[i], id)] = zipOf(t, map[string]string{"mybot/main.sh": bot})
	}
	for i, name := range moodlers {
		roster = append(roster, fmt.Sprintf("%s;s%d;Star %d", name, i, i))
	}
	for i, name := range moodlers[:7] {
		toMoodle(i, 700+i, c.handIn(name, 23+8*i, map[string]string{"platform": "moodle", "platform_id": strconv.Itoa(700 + i), "late": ""}))
	}
	writeFiles(t, c.dir, map[string]string{
		"roster.csv": strings.Join(roster, "\r\n"), "anchor/bot.sh": waster(50),
		"maps/pit.txt": pit,
	})

	// Week 1.
	c.run("league", "init", "cs101", "--turns", "1", "--turn-time", "0", "--maps", "maps", "--anchor", "anchor")
	c.mustSay(c.add(map[string]map[string]string{"canvas.zip": canvas, "moodle.zip": moodle}, "--roster", "roster.csv"),
		"leea is added.", "José Ruiz is added.", "by 2 students on the roster")
	for _, original := range []string{"anchor", "maps", "roster.csv"} {
		os.RemoveAll(filepath.Join(c.dir, original))
	}
	c.run("league", "run", "cs101", "--no-sandbox", "--games", "80", "--replays", "none")

	// Week 2 brings a late resubmission and a broken one, while the league runs. Then the run is killed.
	runner := command(t, c.dir, "planetwars", "league", "run", "cs101", "--no-sandbox", "--games", "100000")
	start(t, runner)
	delete(canvas, "leej_109_509_bot.sh")
	canvas["leej_LATE_109_609_bot-1.sh"] = c.handIn("leej", 1, map[string]string{"late": "true"})
	delete(canvas, "leeb_101_501_bot.sh")
	canvas["leeb_101_601_bot-1.sh"] = "#!/bin/sh\necho 'bot.sh: no such strategy' >&2; exit 3\n"
	c.want["leeb"]["problem"] = "no such strategy"
	c.mustSay(c.add(map[string]map[string]string{"canvas.zip": canvas}),
		"10 bots are unchanged.", "leej is now version 2.", "leeb stays at version 1, as the new one cannot play:", "no such strategy")
	eventually(t, "the new version plays", func() bool { return strings.Count(strings.Join(c.games(), ""), "leej@2") >= 6 })
	_ = runner.Process.Kill()
	beforeKill := c.games()
	_ = runner.Wait()
	eventually(t, "the folder is free", func() bool {
		return exec.Command("flock", "-n", filepath.Join(c.dir, "cs101", "lock"), "true").Run() == nil
	})
	unfinished := fmt.Sprintf("%d of 100,080 games", len(c.games()))
	for _, format := range []string{"table", "markdown", "csv", "excel", "json"} {
		c.mustSay(strings.ReplaceAll(c.run("report", "cs101", "--format", format), "1,", "1"), unfinished)
	}

	// Week 3 is a new assignment on Moodle, so its ids are new too.
	clear(moodle)
	toMoodle(1, 801, c.handIn("张伟", 90, map[string]string{"platform_id": "801"}))
	toMoodle(7, 807, c.handIn("Flo Hart", 10, map[string]string{"platform": "moodle", "platform_id": "807"}))
	c.mustSay(c.add(map[string]map[string]string{"moodle.zip": moodle}), "张伟 is now version 2.", "Flo Hart is added.")
	c.runUntilIdle()

	if !slices.Equal(c.games()[:len(beforeKill)], beforeKill) {
		t.Error("the games from before the kill have changed")
	}
	c.want["Never, Ned"] = map[string]string{"rank": "", "games": "0", "problem": "handed in nothing", "alias": "Ghost"}
	c.checkGradebook()

	public := c.run("report", "cs101") + c.run("report", "cs101", "--bot", "Star 0")
	c.mustSay(public, "Comet 9", "Handed in nothing: Ghost", "Elo 0 is anchor.", "José Ruiz is ranked")
	if strings.Contains(public, "lee") || strings.Contains(public, "张伟") {
		t.Errorf("a name is in public:\n%s", public)
	}

	if !testing.Short() { // Each of its commands has a script too.
		c.end(canvas, roster[1:])
	}
}

// checkGradebook counts the records afresh from the games, each of which must have gone as its versions foretell.
func (c *course) checkGradebook() {
	records := map[string]*[3]int{}
	for version := range c.wastes {
		records[version] = new([3]int)
	}
	for _, line := range c.games() {
		var game struct {
			Bots   [2]string
			Winner int
		}
		if err := json.Unmarshal([]byte(line), &game); err != nil || game.Winner == 0 {
			c.Fatalf("%v: %s", err, line)
		}
		winner, loser := game.Bots[game.Winner-1], game.Bots[2-game.Winner]
		if c.wastes[winner] >= c.wastes[loser] {
			c.Errorf("%s beat %s", winner, loser)
		}
		records[winner][0]++
		records[loser][2]++
	}

	gradebook, marked := strings.CutPrefix(c.run("report", "cs101", "--format", "excel"), "\ufeff")
	rows := readCSV(c.T, gradebook)
	if !marked || len(rows) != len(c.want) || len(rows) != 22 {
		c.Fatalf("the gradebook has %d rows:\n%s", len(rows), gradebook)
	}
	for _, row := range rows {
		want, got := c.want[row["bot"]], map[string]string{}
		if record := records[row["bot"]+"@"+want["version"]]; record != nil {
			want["wins"], want["losses"], want["warning"] = strconv.Itoa(record[0]), strconv.Itoa(record[2]), ""
		}
		for column := range want {
			got[column] = row[column]
		}
		if want["problem"] != "" && strings.Contains(got["problem"], want["problem"]) {
			got["problem"] = want["problem"]
		}
		if diff := cmp.Diff(want, got); diff != "" {
			c.Errorf("%s (-want +got):\n%s", row["bot"], diff)
		}
	}

	waste := func(row map[string]string) int { return c.wastes[row["bot"]+"@"+row["version"]] }
	ranked := rows[:len(rows)-1]
	for place, row := range slices.SortedFunc(slices.Values(ranked), func(a, b map[string]string) int { return waste(a) - waste(b) }) {
		if row["rank"] != strconv.Itoa(place+1) {
			c.Errorf("%s is ranked %s, and should be %d", row["bot"], row["rank"], place+1)
		}
	}
}
