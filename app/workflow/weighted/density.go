package weighted

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"weft/app/workflow"
	"weft/compute/network"
	"weft/compute/note"
	"weft/compute/task"
	"weft/compute/weights"
)

// tieSeed breaks ties at the cut. It is fixed, so that the same files always give the same networks.
const tieSeed task.Seed = 1

const (
	unequalDensitiesNote = "The networks could not all be cut to one density, because some are too small, too sparse " +
		"or too different in size. R_CL and M depend on density, so compare them with care."
	commonDensityNote = "To compare the networks at one density, only the strongest %s of pairs were kept. " +
		"Ties at the threshold were broken at random."
)

// isEarlierCutNote recognises the reader's note on cutting a dense network, which a second cut makes wrong.
func isEarlierCutNote(c note.Note) bool { return strings.Contains(c.Text, "of pairs were kept") }

// cutToOneDensity removes the weakest links of networks that were opened together, so that they have one
// density. It replaces the networks in all, and adds a note to each.
func cutToOneDensity(r *workflow.Run, all []OpenedNetwork) error {
	if len(all) < 2 || !commonDensity.Get(r) || keepPercent.Get(r) == 100 {
		return nil
	}
	var networks []*network.Network
	for _, o := range all {
		networks = append(networks, o.Network)
	}
	density := weights.CommonDensity(networks, keepPercent.Get(r)/100)
	differsInDensity := func(g *network.Network) bool { return !atDensity(g, weights.Density(networks[0])) }
	if density == 1 && !slices.ContainsFunc(networks, differsInDensity) {
		return nil
	}
	for i := range all {
		o := &all[i]
		cut, err := CutToDensity(r.Context(), o.Network, density)
		if err != nil {
			return err
		}
		o.Notes = slices.Clone(o.Notes)
		switch {
		case !atDensity(cut, density):
			o.Notes = append(o.Notes, note.Warning(unequalDensitiesNote))
		case cut.Cut:
			o.Notes = slices.DeleteFunc(o.Notes, isEarlierCutNote)
			o.Notes = append(o.Notes, note.Warning(fmt.Sprintf(commonDensityNote, formatDensity(density))))
			o.commonDensity = density
		}
		o.Network = cut
	}
	return nil
}

// DenseNetworks returns the networks of [StudyStep] before they were cut to one density. Each has at least the
// given percentage of its pairs, or else all its links.
func DenseNetworks(r *workflow.Run, percent float64) ([]*network.Network, error) {
	s, err := StudyStep.Get(r)
	if err != nil {
		return nil, err
	}
	values := map[workflow.Setting]workflow.Value{keepPercent: workflow.Value(fmt.Sprint(percent))}
	files, _, err := workflow.Vary(workflow.NewVariations(), r, values, filesSteps.Of(weightsNeeded).Get)
	if err != nil {
		return nil, err
	}
	var networks []*network.Network
	for _, row := range s.Used() {
		item := files.Items[row.Index]
		if item.Problem != nil {
			return nil, item.Problem
		}
		networks = append(networks, item.Details)
	}
	return networks, nil
}

// CutToDensity keeps the strongest links of a network, as when several are cut to one density.
func CutToDensity(ctx context.Context, g *network.Network, density float64) (*network.Network, error) {
	return weights.CutToDensity(ctx, g, density, tieSeed)
}

// atDensity reports whether g has the given density, to within one link.
func atDensity(g *network.Network, density float64) bool {
	return math.Abs(density/weights.Density(g)-1)*float64(g.Links()) <= 1
}

func formatDensity(density float64) string { return fmt.Sprintf("%.3g%%", 100*density) }
