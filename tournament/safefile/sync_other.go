//go:build !linux

package safefile

import "errors"

func syncFileSystem(string) error { return errors.ErrUnsupported }
