package cmd

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	needGo(t)
	t.Parallel()
	build(t)
	const module = "github.com/planetwars/planetwars"
	forbidden := map[string]string{ // packages, and what they must not link; ours start with /
		`^/engine`:                        `^/(bots|maps|tournament|cmd)|^os/exec$|^net$`,
		`^/maps`:                          `^/(bots|tournament|cmd)`,
		`^/bots`:                          `^/(maps|tournament|cmd)`,
		`^/bots/search$`:                  `^/(engine|bots)`,
		`^/tournament`:                    `^/(bots|cmd)`,
		`^/tournament($|/[^lt])`:          `^/maps|^/tournament/(league|tune)`,
		`^/tournament/internal/store`:     `^/tournament$|^/tournament/internal/loop`,
		`^/(engine|maps|bots|tournament)`: `urfave/cli`,
		`^/cmd/play`:                      `nats-io|^/tournament/cluster|pacman`,
		`^/tournament/program`:            `^/tournament$|^/tournament/(cluster|rating)`,
		`^/cmd`:                           `pacman`,
		`^/tournament($|/[^c])|^/(engine|maps|bots)`: `nats-io`,
	}
	output, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, module+"/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for from, to := range forbidden {
		from, to, checked := regexp.MustCompile(from), regexp.MustCompile(to), false
		for line := range strings.Lines(strings.ReplaceAll(string(output), module, "")) {
			packages := strings.Fields(line)
			for _, dependency := range packages[1:] {
				if checked = checked || from.MatchString(packages[0]); from.MatchString(packages[0]) && to.MatchString(dependency) {
					t.Errorf("%s links %s", packages[0], dependency)
				}
			}
		}
		if !checked {
			t.Errorf("no package matches %s", from)
		}
	}
}
