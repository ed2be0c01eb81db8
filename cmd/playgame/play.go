package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/coach/diagnose"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/entry/maparg"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A request is the game that the arguments ask for, in either form.
type request struct {
	mapName string
	bots    []string
	rules   replay.Rules // The flags have yet to change them.
	log     string

	givesTurns bool // An argument gives the turn limit.
}

func play(c *cli.Context) error {
	switch args := c.Args().Slice(); len(args) {
	case 3:
		return playPlain(c, request{mapName: args[0], bots: args[1:], rules: replay.DefaultRules(), log: c.String("log")})
	case 6:
		return playAsJar(c, args)
	default:
		return app.UsageError(c, "got %s; give a map and two bots, quoting any bot that is several words", text.Count(len(args), "argument"))
	}
}

func playPlain(c *cli.Context, r request) error {
	s, err := r.setUp(c)
	if err != nil {
		return err
	}
	defer s.field.Close()
	fmt.Fprint(c.App.ErrWriter, s.field.Describe())
	played, err := s.play(c, func(*referee.Game) {})
	if err != nil {
		return err
	}
	defer warnOfNotes(c.App.ErrWriter, played)
	if c.Bool("json") {
		return errors.Join(say.WriteJSON(c.App.Writer, resultOf(played)), s.field.Close())
	}

	_, err = io.WriteString(c.App.Writer, say.Outcome(played.Result))
	if origin := say.Origin(played.Start); origin != "" {
		fmt.Fprintln(c.App.Writer, origin)
	}
	if clocks := say.Clocks(played); clocks != "" {
		fmt.Fprint(c.App.Writer, "\n"+clocks)
	}
	// Finding the cause takes no longer than the bot's first turn may.
	patience := max(time.Second, played.Rules.FirstTurnTime)
	for _, f := range played.Result.Faults {
		fmt.Fprint(c.App.Writer, "\n"+s.explain(c, played, f, patience))
	}
	return errors.Join(err, s.field.Close())
}

// A setup is a game that is ready to play.
type setup struct {
	game  referee.Game
	field *field.Field

	log, replay *output.Target // They are nil unless asked for.
}

// setUp returns a setup whose field the caller must close.
func (r request) setUp(c *cli.Context) (_ *setup, err error) {
	flags := app.FlagReader{Context: c}
	s := &setup{game: referee.Game{Rules: flags.Rules(r.rules), Seed: flags.Seed()}}
	if flags.Err != nil {
		return nil, flags.Err
	}
	if err := s.checkOutputs(c, r); err != nil {
		return nil, err
	}
	if s.game.Map, err = maparg.Load(r.mapName); err != nil {
		return nil, err
	}
	limit := app.ReadTurns(c)
	if r.givesTurns {
		limit.Turns = s.game.Rules.Turns
	}
	s.game.Map = limit.Apply(s.game.Map)
	if s.field, err = field.InPlace(c.Context, field.Options{Options: app.Confinement(c)}, r.bots...); err != nil {
		return nil, err
	}
	odds, err := app.ReadOdds(c, s.field.Names())
	if err != nil {
		return nil, errors.Join(err, s.field.Close())
	}
	s.field.SetOdds(odds)
	diagnose.Attend(s.field, c.App.ErrWriter)
	for seat, bot := range s.field.Entrants {
		s.game.Rules.Odds[seat] = bot.TurnTime
		s.game.Players[seat] = bot.Player
	}
	return s, nil
}

func (s *setup) checkOutputs(c *cli.Context, r request) (err error) {
	// An argument that names no file, such as max2, leaves that name free.
	inputs := slices.DeleteFunc(append([]string{r.mapName}, r.bots...), func(arg string) bool {
		_, err := os.Stat(arg)
		return err != nil
	})
	if r.log != "" {
		if s.log, err = output.Check(r.log, output.Log, inputs...); err != nil {
			return err
		}
		inputs = append(inputs, r.log)
	}
	if c.IsSet("replay") {
		s.replay, err = output.Check(c.String("replay"), output.Replay, inputs...)
	}
	return err
}

// play lets the caller adjust the game, plays it and writes its files.
func (s *setup) play(c *cli.Context, adjust func(*referee.Game)) (played *replay.Replay, err error) {
	playGame, isRecorded := sketch, s.replay != nil || c.Bool("view")
	if isRecorded {
		playGame = referee.Record
	}
	playWithLog := func(log io.Writer) (err error) {
		s.game.Log = log
		adjust(&s.game)
		played, err = playGame(c.Context, s.game)
		return err
	}
	if s.log == nil {
		err = playWithLog(nil)
	} else {
		err = s.log.Live(c.Context, playWithLog)
	}
	if err == nil && isRecorded {
		err = saveAndShow(c, played, s.replay)
	}
	return played, err
}

func (s *setup) explain(c *cli.Context, played *replay.Replay, f replay.Fault, patience time.Duration) string {
	forfeit := diagnose.Case{Bot: s.field.Entrants[f.Player-1], Game: played, Fault: f, File: c.String("replay"), Patience: patience}
	return forfeit.Explain(c.Context)
}
