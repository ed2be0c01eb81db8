//go:build browsers

package cmd

import "testing"

func TestPageOfFinalsShowsTheirTiesOnceTheyAreRevealed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	inLeague(t, dir, "init", "--anchor", "max2")
	inLeague(t, dir, "add", "rage")
	inLeague(t, dir, "finals", "--out", "finals", "--games", "4", "--seed", "7", "--hide", "--in-process")
	b := newTab(t)
	b.visit(startSite(t, dir, "finals").url)
	b.await(`document.querySelector("#front").innerText.trim().replace(/\s+/g, " ")`, "Standings They are not yet revealed.")

	output(t, command(t, dir, "planetwars", "league", "reveal", "finals"))
	b.await(`[...document.querySelectorAll(".tie")].map((e) => e.innerText).join("; ")`, "a tie, 1 to 2; a tie, 1 to 2")
	b.await(`document.querySelector("#finals").innerText.endsWith("random:2 with the seed 7.") && document.querySelector("#wins").checkVisibility()`, "true")
}
