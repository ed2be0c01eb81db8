package botarg

import (
	"errors"
	"fmt"
	"os"

	"github.com/planetwars/planetwars/tournament/league"
)

// resolveVersion returns nil unless the argument is a league's folder, and then the name
// of an entrant or version there. That name may have slashes too.
func resolveVersion(arg string) (*Bot, error) {
	for i := 1; i < len(arg); i++ {
		if !os.IsPathSeparator(arg[i]) {
			continue
		}
		l, err := league.Open(arg[:i])
		if err != nil {
			continue
		}
		version, err := l.Find(arg[i+1:])
		if _, unknown := errors.AsType[league.UnknownError](err); unknown {
			continue
		}
		if err != nil {
			return nil, err
		}
		return fromVersion(version, l.Settings())
	}
	return nil, nil
}

func fromVersion(v league.Version, s league.Settings) (*Bot, error) {
	b := &Bot{Name: v.Name, Source: v.Source}
	if v.Source != nil {
		b.Untrusted = s.Sandbox
		return b, nil
	}
	if b.Bundled = BundledWithDigest(v.Digest); b.Bundled == nil {
		return nil, fmt.Errorf("this release has no bundled bot with the digest %q", v.Digest)
	}
	return b, nil
}
