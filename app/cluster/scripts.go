package cluster

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"text/template"

	"weft"
	"weft/app/files"
)

//go:embed templates
var templateFiles embed.FS

// templates has one template for each text file of a job's folder, under that file's name.
var templates = template.Must(
	template.New("").Funcs(template.FuncMap{"quote": quote}).ParseFS(templateFiles, "templates/*"))

// quote returns a text as one word of a shell, in which nothing is expanded.
func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// scriptValues are what the templates show.
type scriptValues struct {
	Plan
	Version, Program string
	Cores            int
	// Panels has the ids with commas between them, or is empty for all.
	Panels string
	// LinksToData is set if the folder does not hold the data, and NeedsProgram if the user must add Weft to it.
	LinksToData, NeedsProgram bool
}

func (r Request) writeScripts(plan Plan, linksToData bool) error {
	values := scriptValues{
		Plan:         plan,
		Version:      weft.About().Version,
		Program:      cmp.Or(r.Program, "./weft"),
		Cores:        Cores,
		Panels:       strings.Join(r.Panels, ","),
		LinksToData:  linksToData,
		NeedsProgram: r.Program == "",
	}
	for _, t := range templates.Templates() {
		err := files.Write(filepath.Join(r.Folder, t.Name()), func(w io.Writer) error { return t.Execute(w, values) })
		if err != nil {
			return err
		}
	}
	return nil
}

// Submit hands the jobs in a folder to Slurm, and returns what the folder's script printed.
func Submit(ctx context.Context, folder string) (string, error) {
	command := exec.CommandContext(ctx, "sh", ScriptName)
	command.Dir = folder
	output, err := command.CombinedOutput()
	printed := strings.TrimSpace(string(output))
	if err != nil {
		return "", fmt.Errorf("the jobs were written, but not submitted: %s", cmp.Or(printed, err.Error()))
	}
	return printed, nil
}
