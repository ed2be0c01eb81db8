//go:build browsers

package cmd

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

type treeNode struct {
	Label, Kind, Why string
	Playout          []json.RawMessage
	Value            float64
	Cut              bool
	Children         []treeNode
}

// inOrder returns a node and all below it, as they were searched.
func (n treeNode) inOrder() []treeNode {
	all := []treeNode{n}
	for _, child := range n.Children {
		all = append(all, child.inOrder()...)
	}
	return all
}

// explained writes why.html, and returns its tree.
func explained(t *testing.T, dir string, args ...string) treeNode {
	t.Helper()
	var answer struct{ Tree treeNode }
	printed := output(t, command(t, dir, "planetwars", slices.Concat(args, []string{"--json", "-o", "why.html"})...))
	if err := json.Unmarshal([]byte(printed), &answer); err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	return answer.Tree
}

const (
	chosenWords = `document.querySelector("[aria-selected=true] .words").textContent`

	// The board, the words under it and the chosen row are all on the screen, which has no more to the side.
	allInView = `["#board", "#details h2", "[aria-selected=true]"].every(selector => {
		const box = document.querySelector(selector).getBoundingClientRect();
		return box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth && box.height > 10;
	}) && document.documentElement.scrollWidth <= innerWidth && board.clientHeight > 250`
)

func (b tab) wantDetails(want string) {
	b.Helper()
	if got := evaluate[string](b, textOf("#details")); !strings.Contains(got, want) {
		b.Fatalf("the details are %q, want %q in them", got, want)
	}
}

func TestPageOfATreeIsWalkedByKeyboardOnAPhone(t *testing.T) {
	t.Parallel()
	build(t)
	dir, b := t.TempDir(), newTab(t)
	output(t, command(t, dir, "playgame", "map72", "maxminmax2", "leaderattack", "--replay", "game.json"))
	tree := explained(t, dir, "ask", "leaderattack", "game.json", "--turn", "40")
	b.becomePhone()
	b.open(filepath.Join(dir, "why.html"), "")
	b.await(`drawn.filter(d => d.text === "leader").length`, "2")

	for _, n := range tree.inOrder() {
		b.await(chosenWords, n.Label)
		b.await(allInView, "true")
		switch {
		case n.Cut:
			b.wantDetails(n.Why)
		case n.Kind == "leaf": // The page plays the lookahead itself.
			b.wantDetails(strings.Replace(fmt.Sprintf("a difference of %v.", n.Value), "-", "−", 1))
		case !evaluate[bool](b, `document.querySelector("[aria-selected=true]").ariaExpanded === "true"`):
			b.press(kb.ArrowRight)
		}
		b.press(kb.ArrowDown)
	}

	b.press(kb.Home + "bbbl")
	b.await(chosenWords, "attack 21 with 45 from 20")
	b.await(textOf("#turn"), "Turn 67")
	b.press(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowUp)
	b.await(chosenWords, tree.Children[0].Children[0].Children[1].Label)

	b.press(kb.Home + "n")
	b.await(textOf(".row .value"), "||||")
	b.press(strings.Repeat("n", 9))
	b.wantDetails("It is worth 68, the best of our 2 moves. That is the enemy's best so far.")
	b.wantDetails("It leaves α = −∞, β = 68.")
	b.press("p" + kb.Escape)
	b.await(textOf(".row.best .value"), "68|68|68|68")

	b.tap("#show-tables")
	b.await(textOf("#tables h2"), "Leaders|Targets of planet 21, which can spare 2|Targets of planet 20, which can spare 96")
}

func TestPageOfATreeOfAnySizeAndGame(t *testing.T) {
	t.Parallel()
	build(t)
	dir, b := t.TempDir(), newTab(t)
	leaves := make([]string, 100_000)
	for i := range leaves {
		leaves[i] = fmt.Sprintf(`{"label": "<img src=x> %d", "value": %d, "picture": "<b>%[1]d"}`, i, i%70_001)
	}
	writeFiles(t, dir, map[string]string{"tree.txt": `@note {"tree": {"kind": "max", "value": 70000, "children": [` + strings.Join(leaves, ",") + "]}}"})
	output(t, command(t, dir, "planetwars", "tree", "tree.txt", "-o", "why.html"))
	b.open(filepath.Join(dir, "why.html"), "")
	b.press("b" + kb.ArrowUp) // That is on the page of rows before.
	b.await(chosenWords, "<img src=x> 69999")
	b.await(textOf("#picture"), "<b>69999")
	b.await(textOf(".row.more"), "69,900 more…|30,000 more…")
	b.press(kb.End)
	b.await(chosenWords, "<img src=x> 99999")

	tree := explained(t, dir, "ask", "champion --effort 10", "map72")
	b.open(filepath.Join(dir, "why.html"), "")
	b.press("b" + kb.ArrowRight + "l")
	b.wantDetails(tree.Children[0].Children[0].Why)
	b.await(textOf("#turn"), fmt.Sprint("Turn ", 2+len(tree.Children[0].Children[0].Playout)))
}

func TestPageOfAGameLeadsToABundledBotsSearch(t *testing.T) {
	t.Parallel()
	build(t)
	dir, b := filepath.Join(t.TempDir(), "it's $HOME"), newTab(t)
	writeFiles(t, dir, map[string]string{"keep": ""})
	output(t, command(t, dir, "playgame", "map72", "rage", "leaderattack --depth 2", "--replay", "game.html"))
	output(t, command(t, dir, "planetwars", "tournament", "--maps", "72", "--out", "run", "rage", "leaderattack --depth 2"))
	replays, _ := filepath.Glob(filepath.Join(dir, "run", "replays", "*.json.gz"))
	id := strings.TrimSuffix(filepath.Base(replays[0]), ".json.gz")
	output(t, command(t, dir, "planetwars", "report", "run", "--format", "html"))

	for path, fragment := range map[string]string{"game.html": "turn=7", "run/pages-1/game.html": "game=" + id + "&turn=7"} {
		b.open(filepath.Join(dir, path), fragment)
		b.await(`document.querySelectorAll(".search").length`, "1")
		b.click(".search button")
		line := strings.Replace(evaluate[string](b, `getSelection().toString()`), "--view", "--explain", 1)
		shell := exec.CommandContext(t.Context(), "sh", "-c", filepath.Join(binDir, "planetwars")+strings.TrimPrefix(line, "planetwars"))
		got := output(t, shell)
		if !strings.Contains(got, "on turn 7 of") || !strings.Contains(got, "That is what leaderattack --depth 2 did") || !strings.Contains(got, "It searched") {
			t.Errorf("%s printed:\n%s", line, got)
		}
	}

	site := startSite(t, dir, "run")
	b.visit(site.url + "game#game=" + id + "&turn=7")
	search := evaluate[string](b, `document.querySelector(".search a").href`)
	b.visit(search)
	b.await(`/^leaderattack --depth 2, as player . on turn 7 of the game on map72, gives [^.]*\.$/.test(document.title)`, "true")
	b.press("b")
	b.wantDetails("the worst for us")
	for address, want := range map[string]string{
		strings.Replace(search, "turn=7", "turn=201", 1):                                    "404 no bundled bot searched as player",
		strings.NewReplacer("player=1", "player=2", "player=2", "player=1").Replace(search): "404 no bundled bot searched",
	} {
		response, err := http.Get(address)
		if err != nil {
			t.Fatal(err)
		}
		var refusal struct{ Error string }
		err = errors.Join(json.NewDecoder(response.Body).Decode(&refusal), response.Body.Close())
		if got := fmt.Sprint(response.StatusCode, " ", refusal.Error); err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("%s gave %s (%v), want %s", address, got, err, want)
		}
	}
}
