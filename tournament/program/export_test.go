package program

// Blind makes a workspace act as on a file system that does not show what is read.
func (w *Workspace) Blind() error {
	s, err := w.storage()
	if err == nil {
		s.observes = false
	}
	return err
}
