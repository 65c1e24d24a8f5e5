package app

import (
	"weft/app/workflow"
	"weft/widgets"
)

// rowsOf returns a table as a widget shows it.
func rowsOf(table workflow.Table) widgets.Rows {
	const digits = 4
	return widgets.Rows{Columns: table.Columns, Count: len(table.Rows),
		Cell:    func(row, column int) string { return table.Rows[row][column].Format(digits) },
		Compare: func(a, b, column int) int { return table.Rows[a][column].Compare(table.Rows[b][column]) }}
}

// rowsFor returns the table of a result, which may be nil. Its rows can be picked if the result says so.
func rowsFor(result *workflow.Result, pick func(setting workflow.Setting, row int)) widgets.Rows {
	if result == nil {
		return widgets.Rows{}
	}
	rows := rowsOf(result.Table)
	if picks := result.Picks; picks != nil {
		rows.Picked, rows.Pick = picks.Row, func(row int) { pick(picks.Setting, row) }
	}
	return rows
}
