package process

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// quoteForCmd sets the command line of a command that cmd.exe will read. Go would
// quote it for the C runtime, whose rules are not the same.
func quoteForCmd(cmd *exec.Cmd) error {
	name := strings.ToLower(filepath.Base(cmd.Path))
	var line string
	switch {
	case name == "cmd.exe" && len(cmd.Args) == 3 && strings.EqualFold(cmd.Args[1], "/C"):
		line = cmd.Args[2]
	case filepath.Ext(name) == ".bat" || filepath.Ext(name) == ".cmd":
		line = batchLine(cmd.Path, cmd.Args[1:])
		shell, err := exec.LookPath("cmd.exe")
		if err != nil {
			return err
		}
		cmd.Path = shell
	default:
		return nil
	}
	// /Q keeps a script's own lines out of its output, and /S takes off only the outer quotes.
	cmd.SysProcAttr.CmdLine = syscall.EscapeArg(cmd.Path) + ` /D /Q /S /C "` + line + `"`
	return nil
}

func batchLine(script string, args []string) string {
	words := []string{`"` + filepath.FromSlash(script) + `"`}
	for _, arg := range args {
		if arg == "" || strings.ContainsAny(arg, " \t\"&|<>^(),;=") {
			arg = `"` + strings.ReplaceAll(arg, `"`, `""`) + `"`
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
