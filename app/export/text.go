package export

import (
	"encoding/csv"
	"io"
	"strings"

	"weft/app/workflow"
	"weft/plots/notation"
)

// writeCSV writes a table with every digit. The byte-order mark lets
// spreadsheets read its Greek.
func writeCSV(w io.Writer, table workflow.Table) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out, record := csv.NewWriter(w), make([]string, len(table.Columns))
	for i, column := range table.Columns {
		record[i] = inert(column)
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for _, row := range table.Rows {
		record = record[:0]
		for _, cell := range row {
			if cell.IsText {
				record = append(record, inert(cell.Text))
			} else {
				record = append(record, cell.Format(-1))
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// inert keeps a spreadsheet from taking a text for a formula.
func inert(text string) string {
	text = notation.Printable(text)
	if trimmed := strings.TrimSpace(text); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
		return "'" + text
	}
	return text
}

// Words returns all that a result says beside its figure.
func Words(result *workflow.Result) string {
	paragraphs := []string{strings.TrimSpace(result.Panel.Title + "\n" + result.Source), result.Caption, "Result: " + result.Result}
	for _, check := range result.Checks {
		paragraphs = append(paragraphs, check.String())
	}
	return notation.Printable(strings.Join(paragraphs, "\n\n") + "\n")
}
