package upload

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
)

// findVersion returns the zero Version for a name that the league lacks. It takes no notice
// of a lost copy, which a new version replaces.
func (in *Inbox) findVersion(name string) (league.Version, error) {
	v, err := in.league.Find(name)
	if _, unknown := errors.AsType[league.UnknownNameError](err); unknown || v.Number > 0 {
		return v, nil
	}
	return v, err
}

// latestVersion returns a [Rejection] for an entrant who may have no further version.
func (in *Inbox) latestVersion(entrant string) (league.Version, error) {
	v, err := in.findVersion(entrant)
	switch {
	case err != nil:
		return v, err
	case v.Name == entrant:
		return v, reject(Forbidden, "your name is that of another entrant's version")
	case v.Anchor:
		return v, reject(Forbidden, "you are an anchor of the league, which must not change")
	case v.Retired:
		return v, reject(Forbidden, "the organiser has retired you from the league")
	}
	return v, nil
}

// enter adds a bot that is ready to the league.
func (j *judgement) enter(ctx context.Context, bot tournament.Bot) error {
	latest, err := j.inbox.latestVersion(j.Upload.Entrant) // who may have been retired meanwhile
	if err != nil {
		return err
	}
	j.Entering = &intent{After: latest.Number, Digest: bot.Digest}
	if err := j.save(); err != nil {
		return err
	}
	changes, err := j.inbox.league.Add(ctx, []tournament.Bot{bot}, nil)
	if err != nil {
		return err
	}
	switch change := changes[0]; change.Outcome {
	case league.NewVersion, league.Returned:
		j.conclude(Entered, change.Version)
	case league.Unchanged:
		j.conclude(Unchanged, change.Version)
	case league.Refused:
		j.concludeRefused(change.Cause, change.Version)
	}
	return nil
}

// recoverEntry reports whether an earlier judgement entered the upload, and was cut off before
// it could say so.
func (j *judgement) recoverEntry() (entered bool, err error) {
	if j.Entering == nil {
		return false, nil
	}
	for n := j.Entering.After + 1; ; n++ {
		v, err := j.inbox.findVersion(versionName(j.Upload.Entrant, n))
		if err != nil || v.Number == 0 {
			return false, err
		}
		if v.Digest == j.Entering.Digest {
			j.conclude(Entered, n)
			return true, nil
		}
	}
}

func versionName(entrant string, n int) string { return fmt.Sprintf("%s@%d", entrant, n) }

// refuse has the league's results give the cause, as they do for any bot that cannot play.
func (j *judgement) refuse(ctx context.Context, cause string) error {
	cause = j.forEntrant(cause)
	changes, err := j.inbox.league.Add(ctx, nil, []tournament.Absence{{Name: j.Upload.Entrant, Cause: cause}})
	if err != nil {
		return err
	}
	if j.Upload.Build == "" {
		j.Upload.Build = cause + "\n"
	} else {
		j.Upload.Check = cause + "\n"
	}
	j.concludeRefused(cause, changes[0].Version)
	return nil
}

// setAside refuses an upload for what is no flaw of its bot, and so leaves the league as it is.
func (j *judgement) setAside(cause string) error {
	latest, err := j.inbox.findVersion(j.Upload.Entrant)
	if err != nil {
		return err
	}
	playing := latest.Number
	if latest.Retired {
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
	j.Upload.Summary = fmt.Sprintf("%s: %.*s.", outcome, longest, strings.TrimRight(cause, ":."))
}

// conclude is for an upload that plays.
func (j *judgement) conclude(state State, version int) {
	u := &j.Upload
	u.State, u.Version = state, version
	u.Summary = fmt.Sprintf("It is unchanged since version %d", version)
	if state == Entered {
		u.Summary = fmt.Sprintf("It is entered as version %d", version)
		j.KeptBytes = j.inbox.keptBytes(versionName(u.Entrant, version))
	}
	if u.Passed != nil && *u.Passed {
		u.Summary += ", and passes the check."
	} else {
		u.Summary += ", but fails the check."
	}
}

// keptBytes returns about how much of the disk a version takes.
func (in *Inbox) keptBytes(name string) (total int64) {
	const block = 4 << 10
	v, err := in.findVersion(name)
	if err != nil || v.Source == nil {
		return maxUnpackedBytes
	}
	_ = filepath.WalkDir(v.Source.Path(), func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil // what cannot be seen is not counted
		}
		if info, err := entry.Info(); err == nil {
			total += max(block, info.Size())
		}
		return nil
	})
	return total
}
