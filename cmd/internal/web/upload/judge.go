package upload

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/coach/checkup"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/entry/admission"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/program/class"
)

// judge leaves a verdict in the record. An error is never the entrant's: it is a fault of the
// machine, or the end of ctx.
func (j *judgement) judge(ctx context.Context) error {
	if j.Starts >= maxStarts {
		return j.setAside(fmt.Sprintf("the server stopped %d times while checking it", j.Starts))
	}
	if err := j.begin(); err != nil {
		return err
	}
	err := j.checkFile()
	if err == nil {
		_, err = j.inbox.presentVersion(j.Upload.Entrant)
	}
	if err == nil {
		err = j.tryAndEnter(ctx)
	}
	if rejection, ok := errors.AsType[Rejection](err); ok {
		return j.setAside(rejection.Reason)
	}
	return err
}

// begin notes on disk that the upload is being judged, in case that kills the server.
func (j *judgement) begin() error {
	j.Starts++
	j.Upload = j.Upload.withoutOutputs()
	j.Upload.State, j.Upload.Summary, j.Upload.Passed = Checking, "It is being built.", nil
	return j.save()
}

func (j *judgement) path() string { return filePath(j.folder(), j.Upload.File) }

// checkFile keeps the server's loss of a file from being taken for a broken bot.
func (j *judgement) checkFile() error {
	content, err := os.ReadFile(j.path())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if sum := sha256.Sum256(content); hex.EncodeToString(sum[:]) != j.Upload.SHA256 {
		return reject(Invalid, "the server's copy has been damaged, so it must be sent again")
	}
	return nil
}

// A flaw is why a bot cannot play.
type flaw struct{ cause string }

func (f flaw) Error() string { return f.cause }

func (j *judgement) tryAndEnter(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, judgeTime)
	defer cancel()
	f, err := j.gather(limited)
	var unsound string
	if err == nil {
		defer f.Close()
		unsound, err = j.runCheck(limited, f.Entrants[0])
	}
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		err = flaw{fmt.Sprintf("it does not build and start within %v", judgeTime)}
	}
	found, isFlawed := errors.AsType[flaw](err)
	if err != nil && !isFlawed {
		return err
	}
	if isFlawed || !*j.Upload.Passed { // A sandbox that has broken would look the same.
		if err := j.inbox.options.trySandbox(ctx, j.inbox.league); err != nil {
			return err
		}
	}
	if isFlawed {
		j.showCause(found.cause)
		return j.enter(ctx, tournament.Bot{}, course.Broken, found.cause)
	} else if unsound != "" {
		return j.enter(ctx, admission.Bots(f)[0], course.Forfeits, unsound)
	}
	return j.enter(ctx, admission.Bots(f)[0], course.Sound, "")
}

// gather returns a field of the one bot, built and seen to reply.
func (j *judgement) gather(ctx context.Context) (*field.Field, error) {
	source, err := program.FindSubmission(ctx, j.path(), maxUnpackedBytes)
	if field.IsMachineFault(err) || ctx.Err() != nil {
		return nil, errors.Join(err, ctx.Err())
	} else if err != nil {
		return nil, flaw{err.Error()}
	}
	rules := j.inbox.league.Settings().Rules
	f, err := admission.Gather(ctx, admission.Request{
		Submissions: []class.Submission{{Name: j.Upload.Entrant, Source: source}},
		Results:     j.inbox.options.Dir, NoSandbox: j.inbox.options.NoSandbox, League: &rules, OnBuilt: j.showBuild,
	})
	if err != nil {
		return nil, err
	}
	if len(f.Absent) == 0 {
		return f, nil
	}
	if err := f.Close(); err != nil {
		return nil, err
	}
	return nil, flaw{f.Absent[0].Cause}
}

func (j *judgement) showBuild(p *program.Program) {
	output := fmt.Sprintf("The bot is %s.\n", p)
	if said := strings.TrimSpace(p.BuildOutput()); said != "" {
		output += said + "\n"
	}
	j.Upload.Build, j.Upload.Summary = j.forEntrant(output), "It is being checked."
	j.publish()
}

// showCause adds to the outputs why the bot cannot play.
func (j *judgement) showCause(cause string) {
	if j.Upload.Build == "" {
		j.Upload.Build = j.forEntrant(cause) + "\n"
	} else {
		j.Upload.Check = j.forEntrant(cause) + "\n"
	}
}

func (j *judgement) runCheck(ctx context.Context, bot field.Entrant) (unsound string, err error) {
	settings := j.inbox.league.Settings()
	check := checkup.Check{Bot: bot, Rules: settings.Rules, Remote: true, Limit: checkup.HandInLimit}
	result, err := check.Run(ctx, &findings{judgement: j})
	if err == nil {
		j.Upload.Passed = &result.Passed
	}
	return result.Unsound, err
}

// findings publishes a check's output as it is written.
type findings struct {
	judgement *judgement
	all       strings.Builder
}

func (f *findings) Write(p []byte) (int, error) {
	f.all.Write(p)
	f.judgement.Upload.Check = f.judgement.forEntrant(f.all.String())
	f.judgement.publish()
	return len(p), nil
}
