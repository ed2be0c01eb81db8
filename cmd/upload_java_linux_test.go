package cmd

import (
	"os/exec"
	"strings"
	"testing"
)

func TestANumberedJavaFileCanBeUploaded(t *testing.T) {
	t.Parallel()
	_, err := exec.LookPath("javac")
	need(t, "javac", err)
	dir := newSeason(t)
	token := newToken(t, dir, "season", "ann")
	writeFiles(t, dir, map[string]string{"MyBot (1).java": `public class MyBot {
		public static void main(String[] args) {
			for (java.util.Scanner in = new java.util.Scanner(System.in); in.hasNextLine();)
				if (in.nextLine().equals("go")) System.out.println("go");
		}
	}`})
	site := startSite(t, dir, "season", "--uploads")
	if said, status := submit(t, dir, token, site.url, "MyBot (1).java"); status != 0 || !strings.Contains(said, "version 1") {
		t.Errorf("status %d:\n%s", status, said)
	}
}
