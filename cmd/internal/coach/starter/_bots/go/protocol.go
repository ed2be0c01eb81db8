package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
	"github.com/planetwars/planetwars/engine/protocol"
)

// param returns the number in PLANETWARS_PARAM_<name>, or fallback if that is not set.
func param(name string, fallback float64) float64 {
	variable := "PLANETWARS_PARAM_" + name
	text, set := os.LookupEnv(variable)
	if !set {
		return fallback
	}
	plain := strings.Trim(text, "-.0123456789") == ""
	value, err := strconv.ParseFloat(text, 64)
	if !plain || err != nil {
		fmt.Fprintf(os.Stderr, "%s is %q, not a number such as 12, -3 or 1.25\n", variable, text)
		os.Exit(1)
	}
	return value
}

// play answers each state on stdin with orders on stdout, until the input ends.
func play(chooseOrders engine.BotFunc) {
	input, noteOutput := os.Stdin, io.Writer(os.Stderr)
	// `planetwars debug` gives the game in a file, and leaves stdin to the debugger.
	if recording := os.Getenv("PLANETWARS_DEBUG_INPUT"); recording != "" {
		file, err := os.Open(recording)
		if err != nil {
			log.Fatal(err)
		}
		input, noteOutput = file, io.Discard
	}
	playTurn := func(state *engine.State) []engine.Order {
		notes = notebook{turn: state.Turn + 1}
		if os.Getenv("PLANETWARS_DEBUG_TURN") == strconv.Itoa(notes.turn) {
			stopForDebugger()
		}
		orders := chooseOrders(state)
		if err := note.Write(noteOutput, notes.pending...); err != nil {
			log.Print(err)
		}
		return orders
	}
	next, err := protocol.ServeGame(context.Background(), engine.BotFunc(playTurn), input, os.Stdout)
	if err == nil && next != nil && runtime.GOOS != "windows" { // There it exits, and is started afresh.
		err = startOver(next)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// stopForDebugger is the place for a breakpoint that waits for the chosen turn.
func stopForDebugger() {}

// startOver runs the program again in this process, with another game's
// variables, so that its globals are new.
func startOver(variables []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	fmt.Print(protocol.Ready)
	return syscall.Exec(self, os.Args, os.Environ())
}
