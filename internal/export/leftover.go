package export

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"terrainview/terrain/material"
)

// leftovers returns a note of the files that an earlier export seems to have written, and that were not ours to
// remove: they have been changed, or no manifest lists them. It takes the names of the current files.
func (j *Job) leftovers(current nameSet) string {
	if current == nil {
		return ""
	}
	var names []string
	folder, pattern := folderOf(j.manifestPath()), j.namePattern()
	entries, _ := os.ReadDir(folder) // the note is only a courtesy
	for _, entry := range entries {
		if pattern.MatchString(entry.Name()) && !current.has(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("These are no part of this export, and were kept as they may be yours: %s.\n", listSome(names))
}

// namePattern matches the names, but for sidecars, that this export could write with other settings.
func (j *Job) namePattern() *regexp.Regexp {
	if j.request.For != NoEngine {
		pictures := strings.Join(append(material.SandSplat.Choices(), Color, Water, Normal, Splat, Biome), "|")
		return regexp.MustCompile(`^(heights(_\d+_\d+)?\.(png|raw|r16)|(` + pictures + `)(_\d+_\d+)?\.png|` +
			`(trees|spawns)(_\d+_\d+)?\.csv|(rivers|regions)\.json)$`)
	}
	// A pattern must be UTF-8, and reads any other byte as the replacement mark.
	literal := func(text string) string { return regexp.QuoteMeta(string([]rune(text))) }
	_, stem := filepath.Split(j.products[0].stem)
	return regexp.MustCompile(`^` + literal(stem) + `_x\d+_y\d+` + literal(j.products[0].extension) + `$`)
}

// listSome joins the first few names, and counts the rest.
func listSome(names []string) string {
	const most = 8
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
