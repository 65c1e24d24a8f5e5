package export

// InPaper reports whether the item is a panel or a whole figure of a paper.
func (item Item) InPaper() bool {
	_, placed := item.panels[0].PlaceIn(item.config)
	return placed
}
