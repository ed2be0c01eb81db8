//go:build browsers

package cmd

import "testing"

func TestPageOfAGameByHandWorksInFirefox(t *testing.T) {
	t.Parallel()
	f := newFirefox(t)
	f.visit(startPlay(t, smallMapIn(t), "small.txt", "--turns", "5").url)
	f.click("#rungs .primary")
	f.await(textOf("#turn"), "Turn 1 of 5")
	const enter = "\ue007" // This is WebDriver's code.
	f.press("m" + enter + "]]" + enter + "30")
	f.await(textOf("#draft li"), "1 → 3: 30")
	f.press(" ")
	f.await(textOf("#turn"), "Turn 2 of 5")
	f.click("#finish")
	f.await(textOf("#turn"), "Game over")
	f.click("#analysis")
	f.await(`document.getElementById("review")?.hidden`, "false")
}
