package viewer

import _ "embed"

// OrganiserPage is the page on which the organiser runs a class. It asks a server for everything.
//
//go:embed bundles/organiser.html
var OrganiserPage string
