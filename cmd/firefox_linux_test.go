//go:build browsers

package cmd

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A firefox is a headless Firefox, driven through Marionette, its own form of WebDriver.
// That is JSON on a socket, so it needs no driver program.
type firefox struct {
	*testing.T
	socket  net.Conn
	answers *bufio.Reader
}

// firefoxSettings take any free port, and keep Firefox from calling home.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
`

func findFirefox() (string, error) {
	for _, name := range []string{"firefox-esr", "firefox"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("not on PATH")
}

func newFirefox(t *testing.T) firefox {
	t.Helper()
	path, err := findFirefox()
	need(t, "Firefox", err)
	profile := t.TempDir()
	writeFiles(t, profile, map[string]string{"user.js": firefoxSettings})
	cmd := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile, "--window-size", "1280,900")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	start(t, cmd)
	f := firefox{T: t}
	t.Cleanup(func() {
		// Only when it quits by itself are its children done with the profile.
		if f.socket == nil || f.try("Marionette:Quit", map[string]any{}, nil) != nil {
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
	})
	eventually(t, "Firefox listens", func() bool {
		port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		f.socket, err = new(net.Dialer).DialContext(t.Context(), "tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		return err == nil
	})
	f.answers = bufio.NewReader(f.socket)
	var greeting any
	if err := f.receive(&greeting); err != nil {
		t.Fatal(err)
	}
	f.call("WebDriver:NewSession", map[string]any{}, nil)
	return f
}

// receive reads a message: its length, a colon, and JSON.
func (f firefox) receive(message any) error {
	if err := f.socket.SetDeadline(time.Now().Add(2 * time.Minute)); err != nil {
		return err
	}
	var length int
	if _, err := fmt.Fscanf(f.answers, "%d:", &length); err != nil {
		return err
	}
	data := make([]byte, length)
	if _, err := io.ReadFull(f.answers, data); err != nil {
		return err
	}
	return json.Unmarshal(data, message)
}

// try sends a command, and decodes the value of its answer unless value is nil.
func (f firefox) try(name string, parameters map[string]any, value any) error {
	const kindOfACommand, id = 0, 1 // only one is ever waiting
	message, err := json.Marshal([]any{kindOfACommand, id, name, parameters})
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(f.socket, "%d:%s", len(message), message); err != nil {
		return err
	}
	var failure struct{ Message string }
	result := struct{ Value any }{value}
	if err := f.receive(&[]any{nil, nil, &failure, &result}); err != nil {
		return err
	}
	if failure.Message != "" {
		return fmt.Errorf("%s: %s", name, failure.Message)
	}
	return nil
}

func (f firefox) call(name string, parameters map[string]any, value any) {
	f.Helper()
	if err := f.try(name, parameters, value); err != nil {
		f.Fatal(err)
	}
}

func (f firefox) visit(address string) {
	f.Helper()
	f.call("WebDriver:Navigate", map[string]any{"url": address}, nil)
	f.await(`document.body.dataset.ready`, "yes")
}

func (f firefox) await(expression, want string) {
	f.Helper()
	awaitValue(f, expression, want, func(script string) (got string, err error) {
		err = f.try("WebDriver:ExecuteScript", map[string]any{"script": "return " + script, "args": []any{}}, &got)
		return got, err
	})
}

// find returns the id of an element, once there is one.
func (f firefox) find(selector string) string {
	f.Helper()
	f.await(fmt.Sprintf("document.querySelector(%q) !== null", selector), "true")
	var element map[string]string
	f.call("WebDriver:FindElement", map[string]any{"using": "css selector", "value": selector}, &element)
	return element["element-6066-11e4-a52e-4f735466cecf"] // the name that WebDriver gives it
}

// click tries again if the page has replaced the element meanwhile.
func (f firefox) click(selector string) {
	f.Helper()
	var err error
	for range 5 {
		if err = f.try("WebDriver:ElementClick", map[string]any{"id": f.find(selector)}, nil); err == nil {
			return
		}
	}
	f.Fatal(err)
}

func (f firefox) press(keys string) {
	f.Helper()
	var strokes []map[string]string
	for _, key := range keys {
		strokes = append(strokes, map[string]string{"type": "keyDown", "value": string(key)}, map[string]string{"type": "keyUp", "value": string(key)})
	}
	f.call("WebDriver:PerformActions", map[string]any{"actions": []any{map[string]any{"type": "key", "id": "keyboard", "actions": strokes}}}, nil)
}

func (f firefox) chooseFile(selector, path string) {
	f.Helper()
	f.call("WebDriver:ElementSendKeys", map[string]any{"id": f.find(selector), "text": path}, nil)
}

func (f firefox) goBack() {
	f.Helper()
	f.call("WebDriver:Back", map[string]any{}, nil)
}
