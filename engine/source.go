package engine

import (
	"embed"
	"io/fs"
)

//go:embed *.go */*.go
var source embed.FS

// Source returns the Go files of this package and those below it. `planetwars
// new` copies them into a bot, which then builds without a network.
func Source() fs.FS { return source }
