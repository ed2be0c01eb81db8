//go:build generate

// Bundler joins the HTML, style sheets and modules of each page into one file, because a
// page on disk may not import. It is run by go generate, in the viewer's folder.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// nodeModules holds the libraries that .ci/package.json pins.
const nodeModules = "../../../../.ci/node_modules"

func main() {
	log.SetFlags(0)
	licence, err := os.ReadFile(filepath.Join(nodeModules, "idiomorph", "LICENSE"))
	if err != nil {
		log.Fatalf("%v; at the top of the repository, run: npm ci --prefix .ci", err)
	}
	// .ci/licences copies this notice into a release.
	notice := fmt.Sprintf("/*! idiomorph: LICENSE\n\n%s\n*/", licence)
	banners := map[string]string{"report": notice}
	pages, _ := filepath.Glob("pages/*/page.html") // The pattern is valid.
	for _, page := range pages {
		name := filepath.Base(filepath.Dir(page))
		if err := bundle(name, banners[name]); err != nil {
			log.Fatal(err)
		}
	}
}

// bundle makes bundles/NAME.html from the folder pages/NAME. Its script starts with the banner.
func bundle(name, banner string) error {
	dir := filepath.Join("pages", name)
	page, err := os.ReadFile(filepath.Join(dir, "page.html"))
	if err != nil {
		return err
	}
	style, err := joinStyles(dir)
	if err != nil {
		return err
	}
	script, err := joinModules(dir, banner)
	if err != nil {
		return err
	}
	whole := strings.NewReplacer("/*STYLE*/", style, "/*SCRIPT*/", script).Replace(string(page))
	return os.WriteFile(filepath.Join("bundles", name+".html"), []byte(whole), 0o666)
}

// joinStyles returns the theme and then the style sheets in dir, in the order of their names.
func joinStyles(dir string) (string, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.css"))
	if err != nil {
		return "", err
	}
	var style strings.Builder
	for _, path := range append([]string{"pages/shared/theme.css"}, paths...) {
		sheet, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		style.Write(sheet)
	}
	return style.String(), nil
}

// joinModules returns the main.js in dir with all that it imports.
func joinModules(dir, banner string) (string, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{filepath.Join(dir, "main.js")},
		NodePaths:   []string{nodeModules},
		Banner:      map[string]string{"js": banner},
		Bundle:      true,
		Format:      api.FormatESModule,
		Charset:     api.CharsetUTF8,
		LogLevel:    api.LogLevelWarning,
	})
	if len(result.Errors) > 0 {
		return "", fmt.Errorf("the modules in %s cannot be bundled", dir)
	}
	return fmt.Sprintf("\n// Code generated from %s by go generate. DO NOT EDIT.\n%s", filepath.ToSlash(dir), result.OutputFiles[0].Contents), nil
}
