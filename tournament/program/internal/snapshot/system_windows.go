package snapshot

import "os"

func holdForks() (release func()) { return func() {} }

// link needs a privilege that most accounts lack.
func link(target, path string) error { return os.Symlink(target, path) }

// Windows records access too late, if at all.
func wasUsed(string) bool { return false }

func usedIn(string, []string) []string { return nil }
