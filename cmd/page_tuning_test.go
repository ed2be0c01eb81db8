//go:build browsers

package cmd

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestPageOfATuningFitsAPhone(t *testing.T) {
	t.Parallel()
	dir, long := t.TempDir(), strings.Repeat("a_very_long_name_", 4)
	output(t, command(t, dir, "planetwars", "tune", "<b>&=max2 --dist-factor {"+long+"} --leaders {l}",
		"--param", long+"=25:0:100", "--param", "l=1:1:4", "--games", "100", "--in-process", "--out", "run"))
	b := newTab(t)
	b.becomePhone()
	b.run(chromedp.Navigate("file://" + filepath.Join(dir, "run", "tuning.html")))
	b.await(textOf("h1"), "Tuning <b>&")
	b.await(`[...document.querySelectorAll("polyline")].map(line => line.points.length + " from " + line.points[0].y)`, "41 from 75,41 from 100")
	b.await(cutOff("html, h2, pre, figcaption, .range, .games"), "")
	b.await("document.documentElement.scrollWidth", "390")
}
