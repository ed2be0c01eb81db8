package sandbox

import (
	"context"
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/tournament/process"
)

// appArmorRemedy loads Ubuntu's own profile for bubblewrap, which 24.04 ships switched off.
const appArmorRemedy = `On Ubuntu 24.04 and later, AppArmor denies these namespaces. To allow them to bubblewrap alone:
  sudo apt install apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo systemctl reload apparmor`

// probe finds a way to wrap commands that works on this machine.
func (s *Sandbox) probe(ctx context.Context) error {
	said, err := s.runNothing(ctx)
	if err != nil && strings.Contains(said, "Unknown option --size") {
		s.lacksSize = true
		said, err = s.runNothing(ctx)
	}
	if err == nil {
		return nil
	}
	err = fmt.Errorf("bubblewrap fails here (it needs user namespaces): %w: %s", err, said)
	if strings.Contains(said, "RTM_NEWADDR: Operation not permitted") || strings.Contains(said, "setting up uid map: Permission denied") {
		return fmt.Errorf("%w\n%s", err, appArmorRemedy)
	}
	return err
}

func (s *Sandbox) runNothing(ctx context.Context) (said string, err error) {
	var output strings.Builder
	nothing := s.Wrap(process.Command{Args: []string{"/bin/sh", "-c", ":"}, Dir: "/"}, View{})
	err = process.Run(ctx, nothing, 0, &output, &output)
	return strings.TrimSpace(output.String()), err
}
