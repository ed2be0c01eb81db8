package cmd

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/go-cmp/cmp"
)

// end carries the course of [TestAThreeWeekCourse] from its deadline to its published site.
func (c *course) end(canvas map[string]string, roster []string) {
	// In the last hour, one student hands in a classmate's bot, and another renames its variables.
	renamed := strings.NewReplacer("kind", "tag", "owner", "whose", "ships", "count")
	delete(canvas, "leec_102_502_bot.sh")
	delete(canvas, "leed_103_503_bot.sh")
	canvas["leec_102_702_bot.sh"] = c.handIn("leec", 21, nil)
	canvas["leed_103_703_bot.sh"] = renamed.Replace(c.handIn("leed", 21, nil))
	c.add(map[string]map[string]string{"canvas.zip": canvas})
	c.run("league", "deadline", "cs101", time.Now().Format(time.RFC3339Nano))

	// Two more come after it, and one of those has an extension.
	delete(canvas, "leee_104_504_bot.sh")
	delete(canvas, "leef_105_505_bot.sh")
	canvas["leee_LATE_104_804_bot.sh"] = c.handIn("leee", 2, nil)
	canvas["leef_LATE_105_805_bot.sh"] = waster(3)
	c.add(map[string]map[string]string{"canvas.zip": canvas})
	c.run("league", "deadline", "cs101", time.Now().Format(time.RFC3339Nano), "--for", "leee")
	c.want["leef"]["problem"] = "after the deadline"

	writeFiles(c, c.dir, map[string]string{"pit.txt": pit})
	c.mustSay(c.run("league", "finals", "cs101", "--out", "finals", "--maps", "pit.txt", "--hide", "--no-sandbox"), "420 games", "hidden from entrants")
	c.checkTwins()

	game, _ := filepath.Glob(filepath.Join(c.dir, "finals", "replays", "*"))
	c.mustSay(c.run("appeal", "finals", game[0], "--no-sandbox"), "The record stands.")
	c.mustSay(c.run("appeal", "finals", game[0], "--no-sandbox", "--void", "José Ruiz saw the machine sleep"), "the new one counts")
	c.mustSay(c.run("report", "finals"), "was voided at")
	c.checkGrades()

	writeFiles(c, c.dir, map[string]string{"show/.keep": ""})
	c.run("present", "finals", "-o", "show/show.html")
	c.run("league", "reveal", "finals")
	c.mustSay(c.run("publish", "finals", "--out", "site"), "Published 420 games")
	c.run("replay", "verify", "site")
	private := []string{`lee[a-k]\b`, "machine sleep", "no such strategy", `read -r`, regexp.QuoteMeta(c.dir)}
	for _, row := range roster {
		name, _, _ := strings.Cut(row, ";")
		private = append(private, name)
	}
	leak := regexp.MustCompile(strings.Join(private, "|"))
	for _, dir := range []string{"site", "show"} {
		var all strings.Builder
		for path, text := range plainFiles(c.T, filepath.Join(c.dir, dir)) {
			all.WriteString(path + text)
		}
		if found := leak.FindString(all.String()); found != "" || !strings.Contains(all.String(), "Comet 9") {
			c.Errorf("the %s has %q, or lacks a public name", dir, found)
		}
	}
}

func (c *course) checkTwins() {
	type found struct{ Twins []struct{ Bots []string } }
	var got found
	if err := json.Unmarshal([]byte(c.run("report", "finals", "--twins", "--json", "--no-sandbox")), &got); err != nil {
		c.Fatal(err)
	}
	if len(got.Twins) != 1 || !slices.Equal(got.Twins[0].Bots, []string{"leea", "leec", "leed"}) {
		c.Errorf("the twins are %v", got.Twins)
	}
}

// checkGrades works each out from what the versions of the deadline waste.
func (c *course) checkGrades() {
	var wastes []int
	for name, cells := range c.want {
		if waste, plays := c.wastes[name+"@"+cells["version"]]; plays {
			wastes = append(wastes, waste)
		}
	}
	want := map[string]string{"900": "0"} // Ned handed in nothing.
	for _, row := range readCSV(c.T, c.run("report", "finals", "--format", "csv")) {
		cells := c.want[row["bot"]]
		if row["version"] != cells["version"] || !strings.Contains(row["problem"], cells["problem"]) {
			c.Errorf("%s played version %s, with the problem %q; want %v", row["bot"], row["version"], row["problem"], cells)
		}
		if row["roster_id"] == "" || row["version"] == "" {
			continue
		}
		points := -1 // It will count a draw with itself.
		for _, other := range wastes {
			points += 1 + max(-1, min(1, other-c.wastes[row["bot"]+"@"+row["version"]]))
		}
		want[row["roster_id"]] = fmt.Sprint(math.Round(100*float64(points)/float64(2*(len(wastes)-1))*10) / 100)
	}
	got := map[string]string{}
	for _, row := range readCSV(c.T, c.run("report", "finals", "--format", "canvas", "--points", "10"))[1:] {
		got[row["ID"]+row["SIS User ID"]] = row["Planet Wars"]
	}
	if diff := cmp.Diff(want, got); diff != "" || len(got) != 21 || got["109"] != "10" {
		c.Errorf("%d grades (-want +got):\n%s", len(got), diff)
	}
}
