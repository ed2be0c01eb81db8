//go:build browsers

package cmd

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// twoCrashes is a bot that crashes on its second turn, for one reason if it has the first
// home planet and for another if not. Its stderr starts and ends the same either way.
const twoCrashes = `home=
while read -r kind x y owner rest && [ "$kind" != go ]; do
	[ -z "$home" ] && [ "$owner" != 0 ] && home=$owner
done
echo go
while read -r line && [ "$line" != go ]; do :; done
echo 'Traceback (most recent call last):' >&2
if [ "$home" = 1 ]; then echo 'KeyError: 7'; else echo 'index out of range'; fi >&2
echo 'Fatal error: giving up' >&2
exit 1
`

// playForReport plays a quick tournament into dir/run, and returns its report's path.
func playForReport(t *testing.T, dir string, args ...string) string {
	t.Helper()
	flags := []string{"tournament", "--in-process", "--turn-time", "0", "--out", "run"}
	if !strings.Contains(strings.Join(args, " "), "--turns") {
		flags = append(flags, "--turns", "20")
	}
	output(t, command(t, dir, "planetwars", append(flags, args...)...))
	return filepath.Join(dir, "run", "report.html")
}

// rewriteReport writes that of dir/run again, and returns its path.
func rewriteReport(t *testing.T, dir string) string {
	t.Helper()
	return filepath.Join(dir, strings.TrimSpace(output(t, command(t, dir, "planetwars", "report", "--format", "html", "run"))))
}

// classReport is that of a tournament between so many bots, whose names differ only at the end.
func classReport(t *testing.T, bots int) string {
	t.Helper()
	args := []string{"--maps", "1", "--turns", "8", "--replays", "none"}
	for i := range bots {
		args = append(args, fmt.Sprintf("the_team_with_number_%d=basicbot --dist-factor %d", i+1, i+1))
	}
	return playForReport(t, t.TempDir(), args...)
}

// onShow selects the front page or an entrant's, whichever the address names.
const onShow = "main > :not([hidden])"

// chosenFilters is the bot, opponent, map and result that the controls show.
const chosenFilters = `[...document.querySelectorAll("#filters > *")].map(e => e.value).join("|")`

func howMany(selector string) string {
	return fmt.Sprintf("document.querySelectorAll(%q).length", selector)
}

func hasFocus(selector string) string {
	return fmt.Sprintf("document.activeElement.matches(%q)", selector)
}

// heightInWindow is where an element's top is.
func heightInWindow(selector string) string {
	return fmt.Sprintf("Math.round(document.querySelector(%q).getBoundingClientRect().top)", selector)
}

// remember returns a check that an expression has, or comes back to, its present value.
func (b tab) remember(expression string) (isRestored func()) {
	b.Helper()
	want := evaluate[string](b, "String("+expression+")")
	return func() {
		b.Helper()
		b.await(expression, want)
	}
}

func (b tab) restPointerAt(at point) {
	b.Helper()
	if _, err := chromedp.Call(b.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: at[0], Y: at[1]}); err != nil {
		b.Fatal(err)
	}
}

// typeIntoMenu types a choice into the menu that has the focus. A menu forgets what was typed
// after a pause, which a busy machine may put in, so it gets a few tries.
func (b tab) typeIntoMenu(choice string) {
	b.Helper()
	const tries = 5
	for range tries {
		b.press(choice)
		if evaluate[string](b, "document.activeElement.value") == choice {
			return
		}
		b.press("\t") // leaving the menu clears what was typed
		b.run(chromedp.KeyEvent("\t", chromedp.KeyModifiers(chromedp.ModifierShift)))
	}
	b.Fatalf("typing %q does not choose it", choice)
}
