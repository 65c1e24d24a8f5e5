package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"weft/app/export"
	"weft/app/workflow"
	"weft/app/workflow/catalogue"
)

const reproduceHelp = `weft reproduce --out DIR

Draw every panel of both papers, at their full sizes.
`

func reproduce(ctx context.Context, args []string, console Console) error {
	flags := newFlagSet()
	out := newOutput(flags)
	flags.String(workflow.SeedKey, "", "one `seed` for all workflows (default: each one’s own)")
	flags.String("networks", "", "the survey’s `networks`: built-in, or library after “weft library get paper-networks”")
	setHelp(flags, console, reproduceHelp)
	if err := out.parse(flags, args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return misuse{fmt.Errorf("“weft reproduce” takes no input, but was given “%s”; name the folder with --out", flags.Arg(0))}
	}
	var all export.Order
	configs := map[*workflow.Workflow]workflow.Config{}
	for _, w := range catalogue.All() {
		config, err := applyFlags(w, workflow.Config{}, flags)
		if err != nil {
			return err
		}
		items := slices.DeleteFunc(export.Everything(w, config), func(item export.Item) bool { return !item.InPaper() })
		if all.Items = append(all.Items, items...); out.wantsAny(items) {
			configs[w], all.Bundles = config, append(all.Bundles, export.Bundles(w, config)...)
		}
	}
	memory := out.memory()
	return out.produce(ctx, console, memory, all, func(ctx context.Context) (_ json.RawMessage, err error) {
		summaries := map[string]json.RawMessage{}
		for w, config := range configs {
			if summaries[w.Name], err = memory.Summarise(ctx, w, config); err != nil {
				return nil, err
			}
		}
		return json.MarshalIndent(summaries, "", "  ")
	})
}
