package cmd

import (
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"
)

// startPlay runs planetwars play in dir, and opens no browser.
func startPlay(t testing.TB, dir string, args ...string) *website {
	t.Helper()
	return startServing(t, withoutBrowser(command(t, dir, "planetwars", append([]string{"play"}, args...)...)))
}

func withoutBrowser(cmd *exec.Cmd) *exec.Cmd {
	cmd.Env = append(cmd.Env, "BROWSER=true")
	return cmd
}

func TestPlayChoosesTheSeatAndTheOpponent(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "playgame", "92", "champion --level 2", "bully", "--replay", "game.json"))
	output(t, command(t, dir, "playgame", "92", "rage", "rage", "--replay", "twins.json"))
	for args, want := range map[string][2]string{
		"game.json --turn 12":    {`"player":2,"turns":11,"limit":200`, `["champion --level 2","You"]`},
		"game.json --player 1":   {`"player":1,"turns":0`, `["You","bully"]`},
		"game.json bully":        {`"player":1`, `["You","bully"]`},
		"game.json rage":         {`"player":2`, `["rage","You"]`},
		"twins.json --player 1":  {`"player":1`, `["You","rage"]`},
		"7 --turns 9":            {`"map":"map7","opponents":[{"name":"bully"`, `"position":null`},
		"defend max2 --player 2": {`"player":2`, `["max2","You"]`},
	} {
		response, err := http.Get(startPlay(t, dir, strings.Fields(args)...).url + "api/view")
		if err != nil {
			t.Fatal(err)
		}
		view, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if !strings.Contains(string(view), want[0]) || !strings.Contains(string(view), want[1]) {
			t.Errorf("%s: the view lacks %q: %.700s", args, want, view)
		}
	}
}
