package export

import (
	"strings"

	"weft/app/workflow"
	"weft/plots/notation"
)

// Words returns all that a result says beside its figure.
func Words(result *workflow.Result) string {
	paragraphs := []string{strings.TrimSpace(result.Panel.Title + "\n" + result.Source), result.Caption, "Result: " + result.Result}
	for _, check := range result.Checks {
		paragraphs = append(paragraphs, check.String())
	}
	return notation.Printable(strings.Join(paragraphs, "\n\n") + "\n")
}
