package upload

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// findVersion returns the zero bot for a name that the league lacks.
func (in *Inbox) findVersion(name string) (rundir.Bot, error) {
	v, err := in.league.Find(name)
	if _, unknown := errors.AsType[league.UnknownNameError](err); unknown {
		return v, nil
	}
	return v, err
}

func (in *Inbox) presentVersion(entrant string) (rundir.Bot, error) {
	ledger, err := in.ledger.Read()
	if err != nil {
		return rundir.Bot{}, err
	}
	return PresentVersion(ledger, entrant)
}

// PresentVersion returns the entrant's version in the league, or the zero bot. With it comes a
// [Rejection] if they may have no further one.
func PresentVersion(ledger *course.Ledger, entrant string) (v rundir.Bot, err error) {
	entrant = ledger.Uploader("", entrant) // They may have been joined to another.
	if i := ledger.Manifest().Find(rundir.LeagueName(entrant)); i >= 0 {
		v = ledger.Manifest().Bots[i]
	}
	switch e := ledger.Entrant(entrant); {
	case v.Anchor:
		return v, reject(Forbidden, "you are an anchor of the league, which must not change")
	case v.IsRetired(), e != nil && e.IsRetired():
		return v, reject(Forbidden, "the organiser has retired you from the league")
	}
	return v, nil
}

// enter records the upload in the ledger. Doing so again, after a crash, changes nothing there.
func (j *judgement) enter(ctx context.Context, bot tournament.Bot, verdict course.Verdict, cause string) error {
	if j.Upload.Trial {
		j.concludeTrial(verdict, cause)
		return nil
	}
	var changes []league.Change
	_, err := course.Edit(ctx, j.inbox.options.Dir, func(ledger *course.Ledger) (err error) {
		if _, err := j.inbox.presentVersion(j.Upload.Entrant); err != nil { // They may have been retired meanwhile.
			return err
		}
		d := ledger.DeliverUpload(j.Upload.Entrant, course.HandIn{
			Source: course.Upload, Files: j.Upload.ID, Time: j.Upload.Received, Verdict: verdict, Cause: j.forEntrant(cause),
		})
		d.Bot = bot
		changes, err = ledger.Record(ctx, []*course.Delivery{d})
		return err
	})
	if err != nil {
		return err
	}
	if change := changes[0]; change.Kept == 0 {
		j.concludeRefused(change.Cause, change.Version)
	} else {
		j.conclude(change)
	}
	return nil
}

// Choose has one of an entrant's earlier versions play, as if they had just uploaded it.
func (in *Inbox) Choose(ctx context.Context, entrant string, version int) error {
	now := in.now()
	if err := in.checkTime(entrant, now); err != nil {
		return err
	}
	if !in.mayChoose(entrant, now) {
		return Rejection{Kind: TooOften, Reason: "you have only just chosen a version", RetryAfter: choiceInterval}
	}
	_, err := course.Edit(ctx, in.options.Dir, func(ledger *course.Ledger) error {
		if _, err := in.presentVersion(entrant); err != nil {
			return err
		}
		found, err := ledger.Choose(ctx, entrant, version, now)
		if err == nil && !found {
			return reject(Invalid, "you have no version %d", version)
		}
		return err
	})
	if err == nil {
		in.options.Say(fmt.Sprintf("%s chose version %d.", entrant, version))
	}
	return err
}

func (in *Inbox) mayChoose(entrant string, now time.Time) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	if now.Sub(in.chosen[entrant]) < choiceInterval {
		return false
	}
	in.chosen[entrant] = now
	return true
}

func versionName(entrant string, n int) string { return fmt.Sprintf("%s@%d", entrant, n) }

// setAside refuses an upload for what is no flaw of its bot, and so leaves the league as it is.
func (j *judgement) setAside(cause string) error {
	present, err := j.inbox.presentVersion(j.Upload.Entrant)
	if _, isRejected := errors.AsType[Rejection](err); err != nil && !isRejected {
		return err
	}
	playing := present.Version
	if present.IsRetired() {
		playing = 0
	}
	j.concludeRefused(cause, playing)
	return nil
}

func (j *judgement) concludeRefused(cause string, playing int) {
	const longest = 300
	cause, _, _ = strings.Cut(cause, "\n")
	outcome := "It is refused"
	if playing > 0 {
		outcome += fmt.Sprintf(", and version %d plays on", playing)
	}
	j.Upload.State, j.Upload.Version = Refused, playing
	j.Upload.Summary = fmt.Sprintf("%s: %s.", outcome, strings.TrimRight(cause, ":."))
	if utf8.RuneCountInString(cause) > longest { // The build's or the check's output has the rest.
		j.Upload.Summary = fmt.Sprintf("%s: %.*s…", outcome, longest, cause)
	}
}

// conclude is for an upload that is one of its entrant's versions.
func (j *judgement) conclude(c league.Change) {
	u := &j.Upload
	u.State, u.Version = Entered, c.Version
	switch kept, _ := j.inbox.findVersion(versionName(c.Name, c.Kept)); {
	case strings.Contains(kept.Path, u.ID):
		u.Summary, j.KeptBytes = fmt.Sprintf("It is entered as version %d", c.Kept), keptBytes(program.KeptIn(j.inbox.options.Dir, kept))
	case c.Outcome == league.Unchanged:
		u.State, u.Summary = Unchanged, fmt.Sprintf("It is unchanged since version %d", c.Kept)
	default:
		u.Summary = fmt.Sprintf("It is your version %d again", c.Kept)
	}
	if u.Passed != nil && *u.Passed {
		u.Summary += ", and passes the check."
	} else {
		u.Summary += ", but fails the check."
	}
	if c.Outcome == league.Superseded {
		u.Summary += fmt.Sprintf(" Version %d plays, as it is newer.", c.Version)
	}
}

// keptBytes returns about how much of the disk a version takes.
func keptBytes(kept program.Kept) (total int64) {
	const block = 4 << 10
	source, err := kept.Find()
	if err != nil {
		return maxUnpackedBytes
	}
	_ = filepath.WalkDir(source.Path(), func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil // What cannot be seen is not counted.
		}
		if info, err := entry.Info(); err == nil {
			total += max(block, info.Size())
		}
		return nil
	})
	return total
}
