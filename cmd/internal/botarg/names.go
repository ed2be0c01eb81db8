package botarg

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Distinguish renames bots that share a name, whatever their order: first by as
// much of their paths as it takes ("a/MyBot", "b/MyBot"), then by their
// arguments. Only bots given twice in the same words are numbered.
func Distinguish(bots []*Bot) error {
	for _, group := range namesakes(bots) {
		if err := distinguishByPath(group); err != nil {
			return err
		}
	}
	for _, group := range namesakes(bots) {
		for _, b := range group {
			if !b.named && b.Spec == nil && (b.Arg != group[0].Arg || b.Arg != group[len(group)-1].Arg) {
				b.Name = b.Arg
			}
		}
	}
	for _, group := range namesakes(bots) {
		for i, b := range group[1:] {
			b.Name = fmt.Sprintf("%s#%d", b.Name, i+2)
		}
	}
	return nil
}

// namesakes returns the groups of two or more bots with one name.
func namesakes(bots []*Bot) (groups [][]*Bot) {
	byName := map[string][]*Bot{}
	for _, b := range bots {
		byName[b.Name] = append(byName[b.Name], b)
	}
	for _, b := range bots {
		if group := byName[b.Name]; len(group) > 1 && group[0] == b {
			groups = append(groups, group)
		}
	}
	return groups
}

func distinguishByPath(group []*Bot) error {
	named := 0
	for _, b := range group {
		if b.named {
			if named++; named > 1 {
				return fmt.Errorf("two bots are named %q", b.Name)
			}
			continue
		}
		if b.path == "" {
			continue
		}
		folders := strings.Split(filepath.ToSlash(filepath.Dir(b.path)), "/")
		depth := 0
		for _, other := range group {
			if other.path == "" || other.named {
				depth = max(depth, 1)
			} else if filepath.Dir(other.path) != filepath.Dir(b.path) {
				depth = max(depth, 1+sharedSuffix(folders, strings.Split(filepath.ToSlash(filepath.Dir(other.path)), "/")))
			}
		}
		b.Name = strings.Join(append(folders[max(0, len(folders)-depth):], b.Name), "/")
	}
	return nil
}

func sharedSuffix(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
