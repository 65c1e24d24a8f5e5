package trial

import "weft/app/workflow"

// Show computes the live panel, and starts its show or goes on from an earlier one.
func (t Trial) Show(earlier workflow.Show) workflow.Show {
	t.T.Helper()
	show, err := t.Memory.Show(t.T.Context(), t.Panel("live").Panel, t.Config, earlier)
	if err != nil {
		t.T.Fatal(err)
	}
	return show
}

// Step moves a show on by so many steps, and returns its frame.
func (t Trial) Step(show workflow.Show, steps int) workflow.Frame {
	t.T.Helper()
	for range steps {
		if err := workflow.NextStep(t.T.Context(), show); err != nil {
			t.T.Fatal(err)
		}
	}
	frame, err := show.Frame(t.T.Context())
	if err != nil {
		t.T.Fatal(err)
	}
	return frame
}
