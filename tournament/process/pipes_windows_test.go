package process

import (
	"runtime"
	"testing"
	"time"
)

// The child's ends stay open, as if a process that outlives the bot held them.
func TestClosingThePipesNeverWaitsForAReadThatIsJustBeginning(t *testing.T) {
	for round := range 1000 {
		p, child, err := openPipes()
		if err != nil {
			t.Fatal(err)
		}
		for range round % 20 {
			runtime.Gosched()
		}
		closed := make(chan struct{})
		go func() {
			p.close()
			close(closed)
		}()
		select {
		case <-closed:
		case <-time.After(30 * time.Second):
			t.Fatalf("it hangs in round %d", round)
		}
		p.release(child)
	}
}
