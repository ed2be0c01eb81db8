// Package paths answers small questions about file paths.
package paths

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Within reports whether path is folder or lies below it.
func Within(path, folder string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// WithinAny reports whether path is [Within] one of the folders.
func WithinAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return Within(path, folder) })
}

// Absolute returns the absolute form of a path that is relative to dir, where ""
// is the current folder.
func Absolute(path, dir string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// Real returns a path's absolute form, without links if it exists.
func Real(path string) string {
	path = Absolute(path, "")
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// Relative returns path as seen from folder, with slashes. It is path itself if
// there is no such form, as between two drives.
func Relative(path, folder string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Exists reports whether a path leads to anything.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsFile reports whether a path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsDir reports whether a path leads to a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Ancestors returns the folders above path, nearest first.
func Ancestors(path string) (folders []string) {
	for parent := filepath.Dir(path); parent != path; parent = filepath.Dir(path) {
		folders = append(folders, parent)
		path = parent
	}
	return folders
}

var systemFolders = []string{
	"/bin", "/sbin", "/lib", "/lib64", "/etc", "/dev", "/proc", "/sys", "/nix", "/System", "/Library", "/Applications", "/opt/homebrew",
	"/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share", "/usr/include",
	"/usr/local/bin", "/usr/local/sbin", "/usr/local/lib", "/usr/local/share", "/usr/local/include",
}

// IsSystem reports whether a path lies where the system keeps its own files.
func IsSystem(path string) bool { return WithinAny(path, systemFolders) }

// List joins names for a message, counting those beyond the most that it shows.
func List(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s, and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

// Match reports whether a relative path with slashes, or a folder that it lies in, matches one
// of the patterns. Those are as for [path.Match], and may start with "**/" for any folders.
func Match(patterns []string, name string) bool {
	parts := strings.Split(name, "/")
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern, anywhere := strings.CutPrefix(pattern, "**/")
		length := strings.Count(pattern, "/") + 1
		for start := 0; start+length <= len(parts) && (start == 0 || anywhere); start++ {
			part := strings.Join(parts[start:start+length], "/")
			if matched, _ := path.Match(pattern, part); matched && path.Base(part) != ".." || part == pattern {
				return true
			}
		}
		return false
	})
}
