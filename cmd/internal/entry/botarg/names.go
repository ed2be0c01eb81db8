package botarg

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/secret"
)

// commandName returns the source's name, except that "planetwars bot rage" is "rage".
func commandName(source *program.Source, command []string) string {
	if source.Name() == "planetwars" && len(command) > 2 && command[1] == "bot" {
		return strings.Join(secret.RedactWords(command[2:]), " ")
	}
	return source.Name()
}

// Distinguish renames bots that share a name, whatever their order: first by as
// much of their paths as it takes ("a/MyBot", "b/MyBot"), then by the words that
// differ, less any secret. Those that are still alike are numbered. No bot keeps
// one of the reserved names, or a byte that is not UTF-8.
func Distinguish(bots []*Bot, reserved ...string) error {
	var all []*Bot
	for _, name := range reserved {
		all = append(all, &Bot{Name: name, named: true})
	}
	err := distinguish(append(all, bots...))
	for _, b := range bots {
		b.Name = text.Spell(b.Name)
	}
	return err
}

func distinguish(bots []*Bot) error {
	for _, group := range namesakes(bots) {
		if err := distinguishByPath(group); err != nil {
			return err
		}
	}
	for _, group := range namesakes(bots) {
		distinguishByWords(group)
	}
	for _, group := range namesakes(bots) {
		// A name that was given outright stays.
		if i := slices.IndexFunc(group, func(b *Bot) bool { return b.named }); i > 0 {
			group[0], group[i] = group[i], group[0]
		}
		for i, b := range group[1:] {
			b.Name = fmt.Sprintf("%s#%d", b.Name, i+2)
		}
	}
	return nil
}

// distinguishByWords adds to each name the terms that not all of the group have.
func distinguishByWords(group []*Bot) {
	group = slices.DeleteFunc(slices.Clone(group), func(b *Bot) bool { return b.named || b.Bundled != nil })
	all := make([][]string, len(group))
	for i, b := range group {
		all[i] = terms(secret.RedactWords(b.details))
	}
	for i, b := range group {
		for _, term := range all[i] {
			if slices.ContainsFunc(all, func(others []string) bool { return !slices.Contains(others, term) }) {
				b.Name += " " + term
			}
		}
	}
}

// terms joins each flag with the word after it, unless that is another flag.
func terms(words []string) (all []string) {
	isFlag := func(word string) bool { return strings.HasPrefix(word, "-") }
	for i, word := range words {
		if i > 0 && isFlag(words[i-1]) && !strings.Contains(words[i-1], "=") && !isFlag(word) {
			all[len(all)-1] += " " + word
		} else {
			all = append(all, word)
		}
	}
	return all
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
		if b.Path() == "" {
			continue
		}
		folders := strings.Split(filepath.ToSlash(filepath.Dir(b.Path())), "/")
		depth := 0
		for _, other := range group {
			if other.Path() == "" || other.named {
				depth = max(depth, 1)
			} else if filepath.Dir(other.Path()) != filepath.Dir(b.Path()) {
				depth = max(depth, 1+sharedSuffix(folders, strings.Split(filepath.ToSlash(filepath.Dir(other.Path())), "/")))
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
