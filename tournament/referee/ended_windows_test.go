package referee_test

import (
	"strconv"

	"golang.org/x/sys/windows"
)

// No process can leave a job object.
var spawns = []string{"spawn"}

func hasEnded(pid string) bool {
	id, _ := strconv.Atoi(pid)
	handle, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(id))
	if err != nil {
		return true
	}
	defer windows.CloseHandle(handle) //nolint:errcheck // nothing depends on it
	event, _ := windows.WaitForSingleObject(handle, 0)
	return event == windows.WAIT_OBJECT_0
}
