package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/planetwars/planetwars/engine"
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
	next, err := protocol.ServeGame(context.Background(), chooseOrders, os.Stdin, os.Stdout)
	if err == nil && next != nil && runtime.GOOS != "windows" { // There it exits, and is started afresh.
		err = startOver(next)
	}
	if err != nil {
		log.Fatal(err)
	}
}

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
