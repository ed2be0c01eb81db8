package field

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/planetwars/planetwars/cmd/internal/botarg"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/cmd/internal/token"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
)

// resolve finds the bots and gives each a name of its own.
func (f *Field) resolve(ctx context.Context, r Request) (bots []*botarg.Bot, err error) {
	for i, arg := range r.Args {
		var start referee.Params
		if i < len(r.Params) {
			start = r.Params[i]
		}
		b, err := botarg.ResolveWith(arg, start)
		if err != nil {
			return nil, err
		}
		if r.League != nil { // where it is a version of the entrant
			b.DropRevisionFromName()
		}
		bots = append(bots, b)
	}
	submitted, err := f.resolveClasses(ctx, r)
	if err != nil {
		return nil, err
	}
	if bots, err = dropRepeatedRunners(append(bots, submitted...), r.Gauntlet); err != nil {
		return nil, err
	}
	bots, anchor, err := f.addAnchors(bots, r.Anchors)
	if err != nil {
		return nil, err
	}
	if err := check(bots, r); err != nil {
		return nil, err
	}
	if err := botarg.Distinguish(bots, f.absentNames()...); err != nil {
		return nil, err
	}
	if anchor != nil {
		f.Anchor = anchor.Name
	}
	return bots, distrust(bots, r.Results)
}

// distrust marks the bots that go under the name of a folder's submitted entrant, or of one whose
// hand-in could not play.
func distrust(bots []*botarg.Bot, results string) error {
	terms, err := tournament.ReadTerms(results)
	if terms == nil {
		return err
	}
	book, err := course.Read(results)
	if err != nil {
		return err
	}
	for _, b := range bots {
		if name := norm.NFC.String(b.Name); b.Source != nil && (slices.Contains(terms.Submitted, name) || book.Knows(name)) {
			b.Source = b.Source.AsUntrusted()
		}
	}
	return nil
}

func check(bots []*botarg.Bot, r Request) error {
	args := map[string]string{} // by name
	for _, b := range bots {
		if other, taken := args[b.Name]; taken && r.League != nil {
			return fmt.Errorf("%s and %s would both be the entrant %q; name one with NAME=BOT", other, b.Arg, b.Name)
		}
		args[b.Name] = b.Arg
	}
	return nil
}

// resolveClasses returns the submissions that are bots, and lists the rest as absent.
func (f *Field) resolveClasses(ctx context.Context, r Request) (bots []*botarg.Bot, err error) {
	var submissions []program.Submission
	var classes []string // of each
	for _, class := range r.Classes {
		if r.Results != "" {
			class.Exclude = []string{r.Results}
		}
		found, closeClass, err := class.Open(ctx)
		if err != nil {
			return nil, botarg.WithSuggestion(err)
		}
		f.closeClasses = append(f.closeClasses, closeClass)
		for _, s := range found {
			s.Name = text.Spell(s.Name)
			submissions = append(submissions, s)
		}
		classes = append(classes, slices.Repeat([]string{class.Dir}, len(found))...)
	}
	if err := f.enrol(submissions, r); err != nil {
		return nil, err
	}
	submissions = append(submissions, r.Submissions...)
	classes = append(classes, make([]string, len(r.Submissions))...)
	classOf := map[string]string{}
	for i, s := range submissions {
		if other, taken := classOf[s.Name]; taken && other != classes[i] {
			return nil, fmt.Errorf("%s and %s both have a submission named %q: rename one", other, classes[i], s.Name)
		}
		classOf[s.Name] = classes[i]
		f.Submitted[norm.NFC.String(s.Name)] = true
		if s.Err != nil {
			f.Absent = append(f.Absent, tournament.Absence{Name: s.Name, Cause: s.Err.Error()})
		} else {
			bots = append(bots, botarg.Submitted(s))
		}
	}
	return bots, nil
}

// enrol names the submissions after their students.
func (f *Field) enrol(submissions []program.Submission, r Request) error {
	if len(submissions) == 0 {
		return nil
	}
	entrants, err := namesInUse(r.Results)
	if err != nil {
		return err
	}
	f.Notes, err = cmp.Or(r.Book, new(course.Book)).Enrol(submissions, entrants)
	return err
}

// namesInUse returns those of a folder's entrants, and of its tokens: a student who was
// given such a name would share it with the token's holder.
func namesInUse(results string) ([]string, error) {
	if results == "" {
		return nil, nil
	}
	entrants, err := tournament.Entrants(results)
	if err != nil {
		return nil, err
	}
	holders, err := token.Entrants(results)
	return append(entrants, holders...), err
}

// dropRepeatedRunners takes the first bots, which run a gauntlet, out of the rest.
func dropRepeatedRunners(bots []*botarg.Bot, count int) ([]*botarg.Bot, error) {
	runners := bots[:count]
	for i, b := range runners {
		if slices.ContainsFunc(runners[:i], b.Same) {
			return nil, fmt.Errorf("--gauntlet %q is given twice", b.Arg)
		}
	}
	others := slices.DeleteFunc(bots[count:], func(b *botarg.Bot) bool { return slices.ContainsFunc(runners, b.Same) })
	return slices.Concat(runners, others), nil
}

// addAnchors also returns the first anchor, if there is one.
func (f *Field) addAnchors(bots []*botarg.Bot, args []string) (_ []*botarg.Bot, first *botarg.Bot, err error) {
	for _, arg := range args {
		if slices.Contains(f.absentNames(), arg) {
			return nil, nil, fmt.Errorf("the anchor %q cannot play", arg)
		}
		i := slices.IndexFunc(bots, func(b *botarg.Bot) bool { return b.Name == arg })
		if i < 0 {
			anchor, err := botarg.Resolve(arg)
			if err != nil {
				return nil, nil, fmt.Errorf("--anchor: %w", err)
			}
			if i = slices.IndexFunc(bots, anchor.Same); i < 0 {
				i, bots = len(bots), append(bots, anchor)
			}
		}
		first = cmp.Or(first, bots[i])
	}
	return bots, first, nil
}
