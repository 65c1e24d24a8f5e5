package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"weft/app/export"
	"weft/app/workflow"
	"weft/app/workflow/catalogue"
	"weft/internal/notation"
)

const reproduceHelp = `weft reproduce --out DIR

Draw every panel of both papers, at their full sizes, and judge the papers’ claims.
With --panels, only the claims of those panels are judged.
`

func reproduce(ctx context.Context, args []string, console Console) error {
	flags := newFlagSet()
	out := newOutput(flags)
	flags.String(workflow.SeedKey, "", "one `seed` for all workflows (default: each one’s own)")
	flags.String("networks", "",
		"the survey’s `networks`: built-in, or library after “weft library get paper-networks”")
	setHelp(flags, console, reproduceHelp)
	if err := out.parse(flags, args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		const format = "“weft reproduce” takes no input, but was given “%s”; name the folder with --out"
		return usageError{fmt.Errorf(format, flags.Arg(0))}
	}
	var all export.Request
	claims := []judgedClaim{}
	var flows []*workflow.Workflow
	configs := map[*workflow.Workflow]workflow.Config{}
	for _, w := range catalogue.All() {
		config, err := applyFlags(w.Settings(), workflow.Config{}, flags)
		if err != nil {
			return err
		}
		items := export.AllItems(w, config)
		items = slices.DeleteFunc(items, func(item export.Item) bool { return !item.InPaper() })
		all.Items = append(all.Items, items...)
		if out.wantsAny(items) {
			flows = append(flows, w)
			configs[w] = config
			all.DataExports = append(all.DataExports, export.DataExports(w, config)...)
		}
		for _, claim := range w.Claims {
			if out.wantsClaim(claim) {
				claims = append(claims, judgedClaim{
					ID:     claim.ID,
					Text:   claim.Text,
					Panel:  claim.PanelID,
					claim:  claim,
					config: config,
				})
			}
		}
	}
	const tableName = "claims.csv"
	j := job{all: all}
	if len(claims) > 0 && !out.summaryOnly() {
		j.extra = []string{tableName}
	}
	stepCache := out.newCache()
	j.summarise = func(ctx context.Context) (_ json.RawMessage, err error) {
		summaries := map[string]json.RawMessage{}
		err = workflow.Independently(len(flows)+1, func(i int) (err error) {
			if i == len(flows) {
				summaries["claims"], err = judge(ctx, stepCache, claims)
				return err
			}
			summaries[flows[i].Name], err = stepCache.Summarise(ctx, flows[i], configs[flows[i]])
			return err
		})
		if err != nil {
			return nil, err
		}
		return json.MarshalIndent(summaries, "", "  ")
	}
	j.writeExtra = func(context.Context) error {
		for _, c := range claims {
			text := notation.Printable(c.Text + " " + c.Evidence)
			fmt.Fprintf(console.Out, "%s (%s) [%s]: %s\n", c.ID, c.Panel, c.Verdict, text)
		}
		if j.extra == nil {
			return nil
		}
		return out.write(tableName, claimsTable(claims).WriteCSV)
	}
	return out.writeAll(ctx, console, stepCache, j)
}

// wantsClaim reports whether a claim's panel was asked for, by itself or in its whole figure.
func (out *output) wantsClaim(claim *workflow.Claim) bool {
	if len(out.panels) == 0 {
		return true
	}
	return slices.Contains(out.panels, claim.PanelID) || slices.Contains(out.panels, claim.Panel.Ref.Whole().ID())
}

// judgedClaim is a claim in results.json.
type judgedClaim struct {
	ID       string           `json:"id"`
	Text     string           `json:"text"`
	Verdict  workflow.Verdict `json:"verdict"`
	Evidence string           `json:"evidence"`
	Panel    string           `json:"panel"`

	claim  *workflow.Claim
	config workflow.Config
}

// judge fills in the verdicts, and returns the claims as JSON.
func judge(ctx context.Context, stepCache *workflow.Cache, claims []judgedClaim) (json.RawMessage, error) {
	err := workflow.Independently(len(claims), func(i int) error {
		c := &claims[i]
		judgement, err := stepCache.Judge(ctx, c.claim, c.config)
		if err != nil {
			return fmt.Errorf("%s: %w", c.ID, err)
		}
		c.Verdict = judgement.Verdict
		c.Evidence = judgement.Evidence
		return nil
	})
	if err != nil {
		return nil, err
	}
	return json.Marshal(claims)
}

func claimsTable(claims []judgedClaim) workflow.Table {
	table := workflow.NewTable("id", "claim", "verdict", "evidence", "panel")
	for _, c := range claims {
		table.Add(workflow.TextCell(c.ID), workflow.TextCell(c.Text), workflow.TextCell(string(c.Verdict)),
			workflow.TextCell(c.Evidence), workflow.TextCell(c.Panel))
	}
	return table
}
