package referee

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/process"
)

const (
	javaOptions = "JAVA_TOOL_OPTIONS"
	// javaHeap, unlike -Xmx, gives way to any size that the bot asks for.
	javaHeap = "-XX:ErgoHeapSizeLimit="
)

// utf8Streams returns the variables with which a bot writes text on Windows as it would elsewhere.
// Python there uses a legacy encoding, and crashes on printing a character outside it.
func utf8Streams() []string {
	if runtime.GOOS != "windows" {
		return nil
	}
	return []string{"PYTHONIOENCODING=utf-8"}
}

// fitRuntimes tells the common garbage collectors of a memory limit. Left alone they
// size their heaps from the host, and fill them with garbage before they collect.
func fitRuntimes(c process.Command, limit int64) process.Command {
	if limit == 0 {
		return c
	}
	const leastHeap, runtimeItself = 16 << 20, 32 << 20
	heap := max(leastHeap, limit/4*3-runtimeItself)
	c.Env = slices.Concat([]string{
		fmt.Sprintf("GOMEMLIMIT=%d", heap),
		fmt.Sprintf("DOTNET_GCHeapHardLimit=0x%x", heap),
	}, c.Env)
	c = withOption(c, javaOptions, fmt.Sprint(javaHeap, heap))
	return withOption(c, "NODE_OPTIONS", fmt.Sprint("--max-old-space-size=", heap>>20))
}

// withOption puts an option before any that the command would have in a variable.
func withOption(c process.Command, name, option string) process.Command {
	var others string
	if !c.ClearEnv {
		others = os.Getenv(name)
	}
	for _, variable := range c.Env {
		if value, found := strings.CutPrefix(variable, name+"="); found {
			others = value
		}
	}
	c.Env = append(c.Env, strings.TrimSpace(name+"="+option+" "+others))
	return c
}

// withoutJavaNotice removes the line with which Java greets fitRuntimes.
func withoutJavaNotice(stderr []byte) []byte {
	before, notice, found := bytes.Cut(stderr, []byte("Picked up "+javaOptions+": "+javaHeap))
	if !found {
		return stderr
	}
	_, after, _ := bytes.Cut(notice, []byte("\n"))
	return slices.Concat(before, after)
}
