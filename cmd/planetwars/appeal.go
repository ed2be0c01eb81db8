package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/history"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/coach/rematch"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func appealCommand() *cli.Command {
	const category = "Playing again:"
	return &cli.Command{
		Name:      "appeal",
		Usage:     "play one game of a folder again, and perhaps void it",
		ArgsUsage: "DIR GAME",
		Description: `GAME is a game's id, the start of that, or its replay's path. The versions that
played it meet again, with the same map, seats, seed and rules. Without --void,
nothing in the folder changes.

With --void, the game is played anew, and that result counts, whatever it is.
The old game stays on record. The reason is shown to nobody but you.`,
		Flags: []cli.Flag{
			&cli.StringFlag{Category: category, Name: "void", Usage: "have the new game replace the old, for this `REASON`"},
			&cli.StringFlag{Category: category, Name: "replay", Usage: "save the new game in `FILE`, under public names; as a page to watch, if that ends in .html"},
			&cli.BoolFlag{Category: category, Name: "sandbox", DisableDefaultText: true, Usage: "use the sandbox even if the run did not (Linux)"},
			app.NoSandboxFlag(),
		},
		Action: func(c *cli.Context) error { return advise(runAppeal(c), c.Args().First()) },
	}
}

func runAppeal(c *cli.Context) (err error) {
	if c.NArg() != 2 {
		return app.UsageError(c, "name a tournament's or a league's folder, and one of its games")
	}
	dir := c.Args().First()
	var file *output.Target
	if c.IsSet("replay") {
		if file, err = output.Check(c.String("replay"), output.Replay); err != nil {
			return err
		}
	}
	if c.IsSet("void") {
		return voidGame(c, dir, file)
	}
	folder, err := tournament.NewFolder(dir)
	if err != nil {
		return err
	}
	appeal, err := openAppeal(c, folder)
	if err != nil {
		return err
	}
	again, err := playAppeal(c, appeal, folder.Manifest())
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(c.App.Writer, appeal.DescribeRematch(again)+"The record stands. To replace it with a new game, add --void REASON.")
	return errors.Join(err, saveRematch(c, file, again.Replay))
}

func voidGame(c *cli.Context, dir string, file *output.Target) error {
	reason := text.Spell(strings.TrimSpace(c.String("void")))
	if reason == "" {
		return errors.New("--void needs a reason, for the record")
	}
	voider, err := tournament.NewVoider(dir)
	if errors.Is(err, tournament.ErrInUse) {
		return fmt.Errorf("%w; stop that, void the game, and start it again", err)
	} else if err != nil {
		return err
	}
	defer voider.Close()
	appeal, err := openAppeal(c, voider.Folder)
	if err != nil {
		return err
	}
	// A command that is repeated, as after an interruption, must not be another throw of the dice.
	if slices.ContainsFunc(appeal.Voided, func(v rundir.Voiding) bool { return v.Reason == reason }) {
		_, err := fmt.Fprintln(c.App.Writer, "\nIt has already been voided for this reason, so nothing was played. To void it again, give another.")
		return errors.Join(err, announceReport(c, dir), warnIfUnfinished(c, dir))
	}
	again, err := playAppeal(c, appeal, voider.Manifest())
	if err != nil {
		return err
	}
	// The new result is told only once it counts, and no page outlasts the old.
	outcome := appeal.DescribeRematch(again) + "The old game is void, and the new one counts."
	if err := errors.Join(viewer.RemoveGame(dir, appeal.Row.ID), newRecorder(c, dir).Record()); err != nil {
		return err
	}
	if err := voider.Void(appeal.Row, again.Replay, reason); err != nil {
		return err
	}
	_, err = fmt.Fprintln(c.App.Writer, outcome)
	return errors.Join(err, saveRematch(c, file, again.Replay), announceReport(c, dir), warnIfUnfinished(c, dir))
}

// warnIfUnfinished is for finals, which need another round if a rank is no longer sure.
func warnIfUnfinished(c *cli.Context, dir string) error {
	folder, err := tournament.Open(dir)
	if err != nil {
		return err
	}
	if n := folder.Results().Unplayed; n > 0 {
		fmt.Fprintf(c.App.ErrWriter, "\nwarning: %s lacks %s; to play them, repeat the command that made it\n", text.Line(dir), text.Count(n, "game"))
	}
	return nil
}

// openAppeal finds the game, and prints what is on record.
func openAppeal(c *cli.Context, folder *tournament.Folder) (*rematch.Appeal, error) {
	appeal, err := rematch.NewAppeal(c.Context, c.Args().First(), folder, c.Args().Get(1))
	if err != nil {
		return nil, err
	}
	_, err = io.WriteString(c.App.Writer, appeal.DescribeRecord())
	return appeal, err
}

func playAppeal(c *cli.Context, appeal *rematch.Appeal, m rundir.Manifest) (rematch.Rematch, error) {
	commands, _, err := history.Read(c.Args().First())
	if err != nil {
		return rematch.Rematch{}, err
	}
	bar := progress.NewBar(c.App.ErrWriter)
	bar.Show("playing it again")
	defer bar.Clear()
	return appeal.Play(c.Context, confinement(c, m, commands), c.IsSet("void"))
}

// saveRematch writes a game as show has it, since the file is likely to be sent to an entrant.
// The file is nil without --replay.
func saveRematch(c *cli.Context, file *output.Target, r *replay.Replay) error {
	if file == nil {
		return nil
	}
	ledger, err := course.Read(c.Args().First())
	if err != nil {
		return err
	}
	return file.Write(func(w io.Writer) error {
		return viewer.WriteReplay(w, ledger.Aliases().Public().Replay(r), c.String("replay"))
	})
}
