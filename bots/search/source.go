package search

import (
	"embed"
	"io/fs"
)

//go:embed *.go trace/*.go simultaneous
var source embed.FS

// Source returns the files of this package, of trace and of the Planet Wars example.
// `planetwars new` copies them into a bot.
func Source() fs.FS { return source }
