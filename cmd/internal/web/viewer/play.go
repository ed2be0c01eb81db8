package viewer

import _ "embed"

// PlayPage is the page of a game by hand, which asks a server for everything.
//
//go:embed bundles/play.html
var PlayPage string
