package export

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"terrainview/internal/document"
)

// CanRemember returns why a recipe may not hold an export, or nil.
func CanRemember(e document.Export) error {
	if document.IsRecipe(e.Output) {
		return errors.New("a recipe's exports cannot write a recipe")
	}
	return nil
}

// PlanRemembered plans all the exports that a document remembers, whose file, if it has one, is recipe.
// A recipe may be anyone's, so the caller must get the user's leave for each job's [Job.Strays].
func PlanRemembered(doc document.Document, recipe string) ([]*Job, error) {
	inputs := []string{recipe}
	for _, path := range doc.Land.Paths() { // those of muted steps too
		inputs = append(inputs, *path)
	}
	var jobs []*Job
	writers := map[string]int{}
	for i, e := range doc.Exports {
		job, err := planRemembered(doc, e, inputs)
		if err != nil {
			return nil, fmt.Errorf("export %d: %w", i+1, err)
		}
		for _, place := range job.places() {
			if earlier, taken := writers[place]; taken && earlier != i {
				return nil, fmt.Errorf("exports %d and %d both write %s", earlier+1, i+1, place)
			}
			writers[place] = i
		}
		jobs = append(jobs, job)
	}
	return jobs, nil
}

func planRemembered(doc document.Document, e document.Export, inputs []string) (*Job, error) {
	if err := CanRemember(e); err != nil {
		return nil, err
	}
	doc.Land.Resolution = cmp.Or(e.Resolution, doc.Land.Resolution)
	job, err := Plan(doc, Request{Output: e.Output, ExportSettings: e.ExportSettings, Inputs: inputs})
	if err != nil || job.manifestPath() == "" {
		return job, err
	}
	to, err := locate(job.manifestPath())
	if err == nil && to.old != nil && job.inputs().has(to.old) {
		err = to.failure(errors.New("it is this export's own input"))
	}
	return job, err
}

// Output returns the file or the folder that the job was asked for.
func (j *Job) Output() string { return j.request.Output }

// places returns where the job's files and its manifest lie, from the root.
// One that is a symbolic link has two: its own, and the one that it leads to.
func (j *Job) places() (places []string) {
	names := j.Files()
	if manifest := j.manifestPath(); manifest != "" {
		names = append(names, manifest)
	}
	for _, name := range names {
		own := filepath.Join(document.Real(folderOf(name)), filepath.Base(name))
		places = append(places, own)
		// One that cannot be located cannot be written either.
		if to, _ := locate(name); to.path != name {
			places = append(places, document.Real(to.path))
		}
	}
	return places
}

// Strays returns the places where the job would write, other than some allowed files and folders.
// Hidden folders within those do not count as allowed, since other programs keep their settings there.
func (j *Job) Strays(allowed ...string) (strays []string) {
	isAllowed := map[string]bool{}
	for _, path := range allowed {
		isAllowed[path] = true // as Strays gave it
		isAllowed[document.Real(path)] = true
	}
	for _, place := range j.places() {
		folder := filepath.Dir(place)
		for !isAllowed[folder] && !strings.HasPrefix(filepath.Base(folder), ".") && folder != filepath.Dir(folder) {
			folder = filepath.Dir(folder)
		}
		if !isAllowed[place] && !isAllowed[folder] {
			strays = append(strays, place)
		}
	}
	return strays
}
