package project

import (
	"errors"
	"fmt"
	"slices"

	"weft/app/export"
	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/catalogue"
)

func unknownError(what, name string) error {
	return fmt.Errorf("it has the %s “%s”, which this Weft does not know; it may come from a newer one", what, name)
}

// restorer turns a manifest into a project, once its files are found.
type restorer struct {
	sources map[string]*library.Source
	// target returns the path that a link leads to.
	target func(link string) string
	// known are the inputs that have been restored. Panels with equal inputs share them, and so share results.
	known []knownInputs
}

type knownInputs struct {
	saved  []savedInput
	inputs []*library.Input
}

func (r *restorer) project(m manifest) (p Project, err error) {
	p.Tabs, err = r.panels(m.Tabs)
	if err != nil {
		return p, err
	}
	for _, saved := range m.Figure {
		row, err := r.panels(saved)
		if err != nil {
			return p, err
		}
		p.Figure = append(p.Figure, row)
	}
	lacksPanel := func(cell workflow.PanelConfig) bool { return cell.Panel == nil }
	if !p.Figure.Valid() || slices.ContainsFunc(p.Figure.Panels(), lacksPanel) {
		return p, errDamaged
	}
	p.Page, err = restoreSettings(p.Page, m.Page, export.PageSettings)
	return p, err
}

func (r *restorer) panels(all []savedPanel) (panels []workflow.PanelConfig, err error) {
	for _, saved := range all {
		panel, err := r.panel(saved)
		if err != nil {
			return nil, err
		}
		panels = append(panels, panel)
	}
	return panels, nil
}

func (r *restorer) panel(saved savedPanel) (p workflow.PanelConfig, err error) {
	p.Workflow = catalogue.Named(saved.Workflow)
	if p.Workflow == nil {
		return p, unknownError("workflow", saved.Workflow)
	}
	p.Config.Inputs, err = r.inputs(saved.Inputs)
	if err != nil {
		return p, err
	}
	if p.Config.Inputs != nil && p.Workflow.Importer == nil {
		return p, errDamaged
	}
	p.Config, err = restoreSettings(p.Config, saved.Settings, p.Workflow.Settings())
	if err != nil {
		return p, err
	}
	p.Config = r.withStore(p.Config, saved.Store)
	panels := map[string]*workflow.Panel{}
	for _, panel := range p.Workflow.PanelsFor(p.Config) {
		panels[panel.ID(p.Config)] = panel
	}
	p.Panel = panels[saved.Panel]
	p.Chart = max(saved.Chart, 0)
	if p.Panel == nil && saved.Panel != "" {
		return p, unknownError("panel", saved.Panel)
	}
	for _, savedEdit := range saved.Edits {
		if panels[savedEdit.Panel] == nil {
			return p, unknownError("panel", savedEdit.Panel)
		}
		edits, err := savedEdit.restore()
		if err != nil {
			return p, err
		}
		p.Config = p.Config.WithEdits(panels[savedEdit.Panel], edits)
	}
	return p, nil
}

func restoreSettings(
	c workflow.Config, saved []savedSetting, settings []workflow.Setting,
) (_ workflow.Config, err error) {
	for _, s := range saved {
		at := slices.IndexFunc(settings, func(setting workflow.Setting) bool { return setting.Info().Key == s.Key })
		if at < 0 {
			return c, unknownError("setting", s.Key)
		}
		// A project identifies files only by their content, so a path here is invalid.
		if s.Key == workflow.AtlasKey && library.NamesFile(s.Value) {
			return c, errDamaged
		}
		c, err = c.Set(settings[at], s.Value)
		if err != nil {
			return c, fmt.Errorf("its setting “%s” cannot be used: %s", s.Key, err.Error())
		}
	}
	return c, nil
}

func (r *restorer) inputs(saved []savedInput) ([]*library.Input, error) {
	if at := slices.IndexFunc(r.known, func(k knownInputs) bool { return slices.Equal(k.saved, saved) }); at >= 0 {
		return r.known[at].inputs, nil
	}
	inputs, err := restoreInputs(saved, r.sources)
	r.known = append(r.known, knownInputs{saved: saved, inputs: inputs})
	return inputs, err
}

func restoreInputs(saved []savedInput, sources map[string]*library.Source) (inputs []*library.Input, err error) {
	var own []library.Input
	for _, in := range saved {
		if in.Library != "" || in.Unread != "" || in.Skipped != "" {
			continue
		}
		origin := slices.Index(origins[:], in.Origin)
		if origin < 0 || sources[in.SHA256] == nil {
			return nil, errDamaged
		}
		own = append(own, library.Input{
			ID:      in.ID,
			Title:   in.Title,
			Origin:  library.Origin(origin),
			Credit:  in.Credit,
			TR:      in.TR,
			Found:   in.Found,
			IsAtlas: in.IsAtlas,
			Source:  sources[in.SHA256],
			Member:  in.Member,
		})
	}
	restored := library.Restore(own)
	for _, in := range saved {
		if in.Passed {
			in.Skipped = skipReasons[library.NoData]
		}
		var input *library.Input
		switch {
		case in.Skipped != "":
			reason := slices.Index(skipReasons[:], in.Skipped)
			if reason < 0 {
				return nil, errDamaged
			}
			input = library.Placeholder(library.SkipReason(reason))
		case in.Library != "":
			input, err = libraryInput(in.Library, in.ID)
			if err != nil {
				return nil, err
			}
		case in.Unread != "":
			described := library.Input{ID: in.ID, Title: in.Title, Found: in.Found, IsAtlas: in.IsAtlas}
			input = library.Unreadable(described, errors.New(in.Unread))
		default:
			input = restored[0]
			restored = restored[1:]
		}
		inputs = append(inputs, input)
	}
	return inputs, nil
}

// libraryInput returns the input with an ID in a data set of the library.
func libraryInput(dataset, id string) (*library.Input, error) {
	d, err := library.Named(dataset)
	if err != nil {
		return nil, unknownError("data set", dataset)
	}
	at := slices.IndexFunc(d.Inputs, func(in *library.Input) bool { return in.ID == id })
	if at < 0 {
		return nil, unknownError("data set", dataset+"/"+id)
	}
	return d.Inputs[at], nil
}
