package rundir

import (
	"errors"
	"os"
)

// A published site is a folder without bots or students. These are the files that only it has.
const (
	SiteFile  File = "site.json"
	IndexFile File = "index.html"
)

// SiteFormat is that of [SiteFile].
var SiteFormat = Format{Name: "planetwars-site", Version: 1}

// IsSite reports whether a folder is a published site, or a part of one, from any release.
func IsSite(dir string) bool {
	data, _ := os.ReadFile(SiteFile.In(dir)) // Without it, the folder is no site.
	_, err := SiteFormat.Check("", data)
	return err == nil || errors.Is(err, ErrNewer)
}

// CheckNotSite is for work that would change a folder, or that needs what a site leaves out.
func CheckNotSite(dir string) error {
	if IsSite(dir) {
		return errors.New(dir + " is a published site; use the folder that it was published from")
	}
	return nil
}
