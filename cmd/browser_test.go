//go:build browsers

package cmd

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A tab is a page in headless Chromium. The test fails if the page logs anything that it
// was not told to expect, opens a dialog, or asks another machine for anything.
type tab struct {
	*testing.T
	ctx      context.Context
	expected *[]string // parts of complaints
}

// expect allows the complaints that hold a text.
func (b tab) expect(complaint string) { *b.expected = append(*b.expected, complaint) }

// canvasSpy keeps what the latest drawing wrote on a canvas.
const canvasSpy = `
	const canvas = CanvasRenderingContext2D.prototype, {clearRect, fillText} = canvas;
	canvas.clearRect = function (...args) { window.drawn = []; clearRect.apply(this, args); };
	canvas.fillText = function (text, x, y) { window.drawn.push({text, x, y, alpha: this.globalAlpha}); fillText.call(this, text, x, y); };`

func findChromium() (string, error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("not on PATH")
}

// shortTempDir is for what a killed Chromium leaves behind, among which is a socket.
func shortTempDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "browser") //nolint:usetesting // Its path would be too long for a socket.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) }) // a child of the browser may still be writing
	return dir
}

func newTab(t *testing.T) tab {
	t.Helper()
	path, err := findChromium()
	need(t, "Chromium", err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1280, 900),
		chromedp.WSURLReadTimeout(time.Minute), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	options = append(options, chromedp.Env("TMPDIR="+shortTempDir(t)))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 4*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)

	var mu sync.Mutex
	var complaints, expected []string
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		if t.Context().Err() != nil {
			return // the test's end kills its servers before it closes the tab
		}
		if complaint := complaintAbout(event); complaint != "" {
			mu.Lock()
			defer mu.Unlock()
			complaints = append(complaints, complaint)
		}
	}))
	t.Cleanup(cancel)
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		for _, complaint := range complaints {
			if !slices.ContainsFunc(expected, func(part string) bool { return strings.Contains(complaint, part) }) {
				t.Error(complaint)
			}
		}
	})
	if _, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: canvasSpy}); err != nil {
		t.Fatal(err)
	}
	return tab{t, ctx, &expected}
}

func complaintAbout(event any) string {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		return fmt.Sprintf("%s %+v", e.ExceptionDetails.Text, e.ExceptionDetails.Exception)
	case *runtime.EventConsoleAPICalled:
		return fmt.Sprint("console.", e.Type)
	case *log.EventEntryAdded:
		return e.Entry.Text
	case *page.EventJavascriptDialogOpening:
		return "a dialog: " + e.Message
	case *network.EventRequestWillBeSent:
		if !isLocal(e.Request.URL) {
			return "a request for " + e.Request.URL
		}
	}
	return ""
}

func isLocal(address string) bool {
	return slices.ContainsFunc([]string{"file:", "data:", "blob:", "http://127.0.0.1:"}, func(start string) bool { return strings.HasPrefix(address, start) })
}

func (b tab) run(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) open(path, fragment string) {
	b.Helper()
	b.visit((&url.URL{Scheme: "file", Path: filepath.ToSlash(path), Fragment: fragment}).String())
}

func (b tab) visit(address string) {
	b.Helper()
	b.run(chromedp.Navigate(address))
	b.await(`document.body.dataset.ready`, "yes")
}

// await waits until an expression has a value, even across a change of page.
func (b tab) await(expression, want string) {
	b.Helper()
	awaitValue(b, expression, want, func(script string) (string, error) { return chromedp.Run(b.ctx, chromedp.Evaluate[string](script)) })
}

func awaitValue(t testing.TB, expression, want string, run func(script string) (string, error)) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		got, err := run("String(" + expression + ")")
		if err == nil && got == want {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s is %q (%v), want %q", expression, got, err, want)
		}
	}
}

// evaluate returns the value of an expression.
func evaluate[T any](b tab, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return value
}

func textOf(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent).join('|')", selector)
}
