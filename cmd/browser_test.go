package cmd

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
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

// A tab is a page in headless Chromium. The test fails if the page logs anything,
// opens a dialog or asks for anything but a file.
type tab struct {
	*testing.T
	ctx context.Context
}

// canvasSpy keeps what the latest drawing wrote on a canvas.
const canvasSpy = `
	const canvas = CanvasRenderingContext2D.prototype, {clearRect, fillText} = canvas;
	canvas.clearRect = function (...args) { window.drawn = []; clearRect.apply(this, args); };
	canvas.fillText = function (text, x, y) { window.drawn.push({text, x, y}); fillText.call(this, text, x, y); };`

func findChromium() (string, error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("not on PATH")
}

func newTab(t *testing.T) tab {
	t.Helper()
	path, err := findChromium()
	need(t, "Chromium", err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1280, 900),
		chromedp.WSURLReadTimeout(time.Minute), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)

	var mu sync.Mutex
	var complaints []string
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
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
		if len(complaints) > 0 {
			t.Error(strings.Join(complaints, "\n"))
		}
	})
	if _, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: canvasSpy}); err != nil {
		t.Fatal(err)
	}
	return tab{t, ctx}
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
		if !strings.HasPrefix(e.Request.URL, "file:") && !strings.HasPrefix(e.Request.URL, "data:") {
			return "a request for " + e.Request.URL
		}
	}
	return ""
}

func (b tab) run(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) open(path, fragment string) {
	b.Helper()
	b.run(chromedp.Navigate((&url.URL{Scheme: "file", Path: filepath.ToSlash(path), Fragment: fragment}).String()))
	b.await(`document.body.dataset.ready`, "yes")
}

// await waits until an expression has a value, even across a change of page.
func (b tab) await(expression, want string) {
	b.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
		if err == nil && got == want {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("%s is %q (%v), want %q", expression, got, err, want)
		}
	}
}

func textOf(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent).join('|')", selector)
}

func (b tab) press(keys string) {
	b.Helper()
	b.run(chromedp.KeyEvent(keys))
}

// clickAt clicks an element at an offset, given as JavaScript that may use its box.
func (b tab) clickAt(selector, x, y string) {
	b.Helper()
	at, err := chromedp.Run(b.ctx, chromedp.Evaluate[[2]float64](fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.left + %s, box.top + %s];
	})(document.querySelector(%q))`, x, y, selector)))
	if err != nil {
		b.Fatal(err)
	}
	b.run(chromedp.MouseClickXY(at[0], at[1]))
}

func (b tab) click(selector string) {
	b.Helper()
	b.clickAt(selector, "box.width / 2", "box.height / 2")
}
