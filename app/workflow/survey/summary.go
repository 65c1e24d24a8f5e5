package survey

import (
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/model"
	"weft/compute/note"
)

type jsonFloat = workflow.JSONFloat

// summary is the content of results.json.
type summary struct {
	Networks []networkSummary `json:"networks"`
	// Study is nil unless networks were opened.
	Study *model.Summary `json:"study,omitempty"`
}

type networkSummary struct {
	Name               string         `json:"name"`
	Data               string         `json:"data"`
	Nodes              int            `json:"nodes"`
	Links              int            `json:"links"`
	Directed           bool           `json:"directed"`
	MeanLinkClustering jsonFloat      `json:"mean_link_clustering"`
	Clustering         jsonFloat      `json:"clustering"`
	RCL                jsonFloat      `json:"r_cl"`
	RCLLow             jsonFloat      `json:"r_cl_low"`
	RCLHigh            jsonFloat      `json:"r_cl_high"`
	RCLRank            jsonFloat      `json:"r_cl_rank"`
	RCLRankLow         jsonFloat      `json:"r_cl_rank_low"`
	RCLRankHigh        jsonFloat      `json:"r_cl_rank_high"`
	P                  jsonFloat      `json:"p"`
	ShufflesKeep       workflow.Value `json:"shuffles_keep"`
	OriginP            jsonFloat      `json:"origin_p"`
	OriginRCL          jsonFloat      `json:"origin_r_cl"`
	M                  jsonFloat      `json:"m"`
	MLow               jsonFloat      `json:"m_low"`
	MHigh              jsonFloat      `json:"m_high"`
	MUnstable          bool           `json:"m_unstable"`
	Class              string         `json:"class"`
	ClassOn            workflow.Value `json:"class_on"`
	Ties               jsonFloat      `json:"ties"`
	Checks             []string       `json:"checks"`
	// NodeGroups is nil unless an attribute was chosen.
	NodeGroups *groupTiesSummary `json:"node_groups,omitempty"`
}

func summarise(r *workflow.Run) (s summary, err error) {
	subjects, err := realNetworks(r)
	if err != nil {
		return s, err
	}
	workflow.ForeseeEach(r, subjects, mapEntryStep)
	for _, subject := range subjects {
		e, err := mapEntryStep(subject).Get(r)
		if err != nil {
			return s, err
		}
		o, err := subject.identify(r)
		if err != nil {
			return s, err
		}
		ties, err := summariseGroupTies(r, subject)
		if err != nil {
			return s, err
		}
		g := e.Networks[0]
		overlap := e.Overlaps[0]
		intervals := e.classification.intervals
		s.Networks = append(s.Networks, networkSummary{
			Name:               o.ID(),
			Data:               e.Origin,
			Nodes:              g.Nodes,
			Links:              g.Links(),
			Directed:           g.Directed,
			MeanLinkClustering: jsonFloat(overlap.MeanCL),
			Clustering:         jsonFloat(overlap.Clustering),
			RCL:                jsonFloat(overlap.R),
			RCLRank:            jsonFloat(overlap.RankR),
			RCLLow:             jsonFloat(intervals.R.Low),
			RCLHigh:            jsonFloat(intervals.R.High),
			RCLRankLow:         jsonFloat(intervals.RankR.Low),
			RCLRankHigh:        jsonFloat(intervals.RankR.High),
			P:                  jsonFloat(e.classification.P),
			ShufflesKeep:       r.Value(keepStrengths),
			OriginP:            jsonFloat(e.classification.origin.P),
			OriginRCL:          jsonFloat(e.classification.origin.Null().Value),
			Class:              e.classification.Class.String(),
			ClassOn:            r.Value(classBasis),
			Ties:               jsonFloat(overlap.Ties),
			M:                  jsonFloat(e.M().Mean()),
			MLow:               jsonFloat(e.MInterval().Low),
			MHigh:              jsonFloat(e.MInterval().High),
			MUnstable:          e.Unstable(),
			Checks:             note.Texts(slices.Concat(e.Notes, e.notes())),
			NodeGroups:         ties,
		})
	}
	s.Study, err = summariseStudy(r)
	return s, err
}
