package course

import (
	"strings"
	"testing"
)

// finalists returns the content of each version that would play on a day, but for the anchor.
func (c *testClass) finalists(countsDownloads bool, now int) (map[string]string, error) {
	f, err := ReadFinalists(c.dir, countsDownloads, day(now))
	if err != nil {
		return nil, err
	}
	playing := map[string]string{}
	for _, b := range f.Versions {
		if !b.IsRetired() && !b.Anchor {
			playing[b.Entrant] += b.Digest
		}
	}
	return playing, nil
}

func TestTheFinalistsAreTheVersionsOfEachDeadline(t *testing.T) {
	c := newClass(t)
	for _, name := range []string{"ann", "bo", "cy", "di", "gone"} {
		c.upload(1, name, name+"1")
	}
	c.upload(10, "ann", "ann2") // It comes at the very deadline.
	c.upload(11, "bo", "bo2")
	c.upload(12, "cy", "cy2")
	c.upload(14, "cy", "cy3")
	c.upload(9, "di", "broken")
	c.upload(11, "ed", "ed1")
	c.upload(1, "ida", "ida1")
	c.upload(2, "ida", "ida2")
	for version, when := range []int{3, 11} {
		c.edit(func(l *Ledger) error { _, err := l.Choose(t.Context(), "ida", version+1, day(when)); return err })
	}
	must(c.add(8, "flo=flo1,canvas/1/gil/1=gil1,canvas/2/hal/2=hal1"))
	must(c.add(11, "flo=flo2,canvas/1/gil/3=gil2,canvas/2/hal/4/late=hal2"))
	c.edit(func(l *Ledger) error {
		l.Deadline = day(10)
		check(l.Extend("cy", day(13)))
		return l.Retire(t.Context(), "gone")
	})
	before := c.playing()

	want := map[string]string{"ann": "ann2", "bo": "bo1", "cy": "cy2", "di": "di1", "flo": "flo1", "gil": "gil2", "hal": "hal1", "ida": "ida1"}
	wantEqual(t, must(c.finalists(false, 15)), want)
	want["flo"] = "flo2"
	wantEqual(t, must(c.finalists(true, 15)), want)
	wantEqual(t, c.playing(), before)

	for now, refusal := range map[int]string{9: "the deadline is not until", 12: "the extension of cy lasts until"} {
		if _, err := c.finalists(false, now); err == nil || !strings.Contains(err.Error(), refusal) {
			t.Errorf("on day %d: got %v, want %q", now, err, refusal)
		}
	}
}
