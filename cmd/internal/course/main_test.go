package course_test

import (
	"flag"
	"testing"
)

func TestMain(m *testing.M) {
	// These tests mostly wait for the disk to sync, so more run at once than there are processors.
	if err := flag.Set("test.parallel", "16"); err != nil {
		panic(err)
	}
	m.Run()
}
