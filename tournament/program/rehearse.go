package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/sandbox"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// rehearse plays the start of a game in a copy that is then thrown away, to see
// which files the bot reads outside its root and which it writes.
func (p *Program) rehearse(ctx context.Context) error {
	var err error
	switch {
	case p.source.kept != nil: // its record says
		return nil
	case p.workspace.box != nil:
		err = p.rehearseConfined(ctx)
	default:
		layout := p.layout()
		layout.NoCaches = p.staysPut()
		_, err = p.explore(ctx, experiment{
			files:  func() (*snapshot.Snapshot, error) { return p.playable(), nil },
			layout: layout,
			run:    func(stage *snapshot.Stage) error { return p.rehearseIn(ctx, stage) },
		})
	}
	if err != nil && !isFailure(err) {
		return err
	}
	p.sortOutWritten()
	p.fixInstalled(ctx)
	if p.readsOriginals() {
		p.watchOriginals()
	}
	return nil
}

func (p *Program) rehearseIn(ctx context.Context, stage *snapshot.Stage) error {
	if err := p.setCommand(ctx, stage.Path); err != nil {
		return err
	}
	playErr := playBriefly(ctx, p.source.params.Apply(p.command), nil)
	written, err := stage.Written()
	for _, f := range written {
		p.sawWritten(f)
	}
	wasRead := func(f snapshot.File) bool { return stage.WasRead(f.Path) || !p.storage.observes && f.Executable }
	for path, f := range p.snapshot.Files {
		p.read[path] = p.read[path] || wasRead(f)
	}
	p.usesRoot = p.usesRoot || p.spellsOutRoot(wasRead)
	if err != nil {
		return err
	}
	return playErr
}

// rehearseConfined looks into the sandbox while the bot is still running.
func (p *Program) rehearseConfined(ctx context.Context) error {
	scratch, err := p.scratch("report")
	if err != nil {
		return err
	}
	command, inside := p.workspace.box.Inspectable(p.source.params.Apply(p.command), filepath.Join(scratch, "sandbox.json"))
	return playBriefly(ctx, command, func() {
		top := inside()
		if top == "" {
			return
		}
		root, err := os.OpenRoot(top) // which no link of the bot's can leave
		if err != nil {
			return
		}
		defer root.Close()
		for path, f := range p.snapshot.Files {
			if f.Link == "" && f.Size < sandbox.LargeFile && snapshot.Differs(root, strings.TrimPrefix(path, "/"), f) {
				p.markWritten(path)
			}
		}
	})
}

// playBriefly returns a [failure] if the bot crashes. It calls afterTurn, if that is
// not nil, after each turn.
func playBriefly(ctx context.Context, command process.Command, afterTurn func()) error {
	idle := func(engine.Setup) engine.Bot {
		return engine.BotFunc(func(*engine.State) []engine.Order { return nil })
	}
	// The margin keeps a busy machine from changing what is seen.
	rules := replay.DefaultRules()
	rules.Turns, rules.TimeMargin = 2, 2*time.Second
	game := referee.Game{Map: rehearsalMap(), Rules: rules, Players: [2]referee.Player{{Command: command}, {New: idle}}}
	if afterTurn != nil {
		game.OnTurn = func(*replay.Turn, *engine.State) error {
			afterTurn()
			return nil
		}
	}
	result, err := referee.Play(ctx, game)
	if cause := errors.Unwrap(err); cause != nil {
		return cause // without the name that this player lacks
	}
	if err == nil && len(result.Faults) > 0 && result.Faults[0].Kind == replay.Crash {
		return failure{errors.New(result.Faults[0].Detail)}
	}
	return err
}

// rehearsalMap has the contest's shape: 23 planets, the centre first, then pairs.
func rehearsalMap() engine.Map {
	text := []byte("P 12 12 0 40 4\nP 4 5 1 100 5\nP 20 19 2 100 5\n")
	for i := range 10 {
		x, y, ships, growth := 1+i, 2+i*7%20, 10+i*13%70, 1+i%5
		text = fmt.Appendf(text, "P %d.5 %d 0 %d %d\nP %d.5 %d 0 %d %d\n", x, y, ships, growth, 23-x, 24-y, ships, growth)
	}
	start, err := protocol.Parse(text)
	if err != nil {
		panic(err) // the text is constant
	}
	return engine.Map{Name: "rehearsal", Start: start}
}
