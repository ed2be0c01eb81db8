package botarg

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// findVersion returns nil unless the argument is a league's folder, and then the name
// of an entrant or version there. That name may have slashes too.
func findVersion(arg string) (*Bot, error) {
	for i := 1; i < len(arg); i++ {
		if !os.IsPathSeparator(arg[i]) {
			continue
		}
		m, err := rundir.ReadManifest(arg[:i])
		if err != nil || !m.IsLeague() {
			continue
		}
		if found := m.Find(rundir.LeagueName(arg[i+1:])); found >= 0 {
			return fromVersion(arg[:i], m.Bots[found])
		}
	}
	return nil, nil
}

// resolveVersion is like [findVersion], but the argument may also give the version
// variables or arguments besides its own.
func resolveVersion(arg string) (*Bot, error) {
	if b, err := findVersion(arg); b != nil || err != nil {
		return b, err
	}
	words, _ := splitLine(arg) // What is no command line is some other bot, or its error.
	if len(words) == 0 || words[0] == arg {
		return nil, nil
	}
	env, command := program.CutEnv(words)
	first, args := command[0], command[1:]
	if exists(first) {
		return nil, nil
	}
	b, err := findVersion(first)
	if b == nil {
		return nil, err
	}
	b.details = slices.Concat(env, args)
	if b.Bundled != nil {
		own := strings.Fields(b.Bundled.spec.String())
		b.Bundled, err = newBundled(own[0], slices.Concat(own[1:], args), slices.Concat(b.Bundled.command.Env, env))
		return b, err
	}
	withCopy := slices.Clone(words)
	withCopy[len(words)-len(command)] = b.Source.Path()
	b.Source, err = program.Find(withCopy...)
	return b, err
}

func fromVersion(dir string, v rundir.Bot) (b *Bot, err error) {
	b = &Bot{Name: v.Name, entrant: v.Entrant}
	if v.Path != "" {
		if b.Source, err = program.KeptIn(dir, v).Find(); err != nil {
			return nil, err
		}
		return b, nil
	}
	if b.Bundled = BundledWithDigest(v.Digest); b.Bundled == nil {
		return nil, fmt.Errorf("this release has no bundled bot with the digest %q", v.Digest)
	}
	return b, nil
}
