//go:build browsers

package cmd

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
)

// spoiltWords lists those on show that break in the middle, pass the edge of their cell, or are printed over another.
const spoiltWords = `(() => {
	const spoilt = [], boxes = [], range = document.createRange();
	const texts = document.createTreeWalker(document.querySelector("` + onShow + `"), NodeFilter.SHOW_TEXT);
	for (let text; (text = texts.nextNode()); ) {
		const parent = text.parentElement, cell = parent.closest("td, th, .card")?.getBoundingClientRect();
		if (!cell || !parent.checkVisibility({visibilityProperty: true}) || parent.closest("title")) continue;
		for (const word of text.data.matchAll(/[^\s:–-]+/g)) {
			range.setStart(text, word.index);
			range.setEnd(text, word.index + word[0].length);
			const [box, ...rest] = range.getClientRects();
			if (!box) continue;
			if (rest.some(part => part.top > box.top + 1)) spoilt.push("broken: " + word[0]);
			if (box.left < cell.left - 1 || box.right > cell.right + 1) spoilt.push("outside: " + word[0]);
			if (parent.closest(".heat")) continue; // its headings are meant to cover its cells
			const under = boxes.find(other => Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1 && Math.abs(box.top - other.top) < 8);
			if (under) spoilt.push("overprinted: " + word[0]);
			boxes.push(box);
		}
	}
	if (document.documentElement.scrollWidth > document.documentElement.clientWidth) spoilt.push("the page is too wide");
	return [...new Set(spoilt)];
})()`

// withLargeCounts returns the address of a site whose counts of games have four more digits.
func withLargeCounts(t *testing.T, site *website) string {
	t.Helper()
	target, err := url.Parse(site.url)
	if err != nil {
		t.Fatal(err)
	}
	count := regexp.MustCompile(`("(?:wins|draws|losses|games)":)(\d)\d*`)
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Header.Del("Accept-Encoding")
		},
		ModifyResponse: func(r *http.Response) error {
			defer r.Body.Close()
			body, err := io.ReadAll(r.Body)
			r.Header.Del("Content-Length")
			r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(count.ReplaceAll(body, []byte("${1}8${2}888")))), -1
			return err
		},
	})
	t.Cleanup(proxy.Close)
	return proxy.URL
}

func TestPageOfResultsKeepsWordsWholeAtAnyWidth(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"crasher/bot.sh": twoCrashes})
	playForReport(t, dir, "--maps", "1,seed:123456789012345", "--turns", "5", "leaderattack=rage", "Featherstonehaugh=bully", "quiet-hummingbird=dual", "random", "mohammedabdullah=sh crasher/bot.sh")
	b := newTab(t)
	address := withLargeCounts(t, startSite(t, dir, "run"))
	for _, route := range []string{"#games", "#entrant=Featherstonehaugh"} {
		b.visit(address + route)
		b.await("history.state !== null", "true")
		evaluate[bool](b, `document.querySelectorAll("#history details").forEach(e => e.open = true), true`)
		for _, width := range []int64{320, 360, 390, 480, 600, 759, 760, 800, 844, 1000} {
			b.run(chromedp.EmulateViewport(width, 800))
			if spoilt := evaluate[[]string](b, spoiltWords); len(spoilt) > 0 {
				t.Errorf("at %s in %d px: %q", route, width, spoilt)
			}
		}
	}

	b.becomePhone()
	b.open(classReport(t, 45), "")
	evaluate[bool](b, `document.querySelector("#wins tbody tr:last-child td:last-child").scrollIntoView({block: "end"}), true`)
	for _, heading := range []string{"#wins thead th:last-child", "#wins tbody tr:last-child th"} {
		b.await(fmt.Sprintf(`(e => (box => e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))(e.getBoundingClientRect()))(document.querySelector(%q))`, heading), "true")
	}
}
