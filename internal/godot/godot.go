// Package godot writes the files of a Godot 4 project in which one can walk on land or through a dungeon.
//
// Grids and meshes are raw arrays in binary resources. Tool scripts make nodes of them as the scene
// loads, in the editor too. Paths and markers are ordinary nodes. All the files lie in one folder.
package godot

import (
	"embed"
	"fmt"
	"io"
	"math"
	"strings"

	"terrainview/render/view"
)

//go:embed files
var files embed.FS

// Stem starts the name of each file that an export replaces. Stem + ".tscn" is the scene of the land or dungeon.
const Stem = "terrain"

// The groups that markers are in.
const (
	startGroup = "player_start"
	spawnGroup = "spawns"
)

// A File is one of a project's.
type File struct {
	Name string
	// IsUsers says that it is the user's once it has been written, and must not be replaced.
	IsUsers bool
	Write   func(io.Writer) error
}

// LandFiles returns the files of a project for land that do not depend on the land. Its longer side is extent metres.
func LandFiles(title string, sun view.Sun, extent float64) []File {
	// A pitch and a yaw turn the light's +Z toward the sun.
	source := sun.Source()
	rotation := fmt.Sprintf("%.4f, %.4f, 0", -math.Asin(source.Y()), math.Atan2(source.X(), source.Z()))
	main := filled("land.tscn", "$SUN", rotation, "$FOG", fmt.Sprintf("%.3g", 0.1/max(extent, 2000)))
	return projectFiles(title, main,
		".gd", "_tile.gd", "_map.gdshaderinc", "_ground.gdshader", "_object.gdshader", "_water.gdshader")
}

// DungeonFiles returns the files of a project for a dungeon that do not depend on the dungeon.
func DungeonFiles(title string) []File {
	return projectFiles(title, filled("dungeon.tscn"), "_dungeon.gd", "_stone.gdshader")
}

// projectFiles returns the user's files, and then the scripts and shaders: those of every project,
// and those with some more endings after the Stem.
func projectFiles(title string, main func(io.Writer) error, endings ...string) []File {
	all := []File{
		{"project.godot", true, filled("project.cfg", "$TITLE", quote(title))},
		{"main.tscn", true, main},
		{"player.tscn", true, filled("player.tscn")},
		{"player.gd", true, filled("player.gd")},
	}
	for _, ending := range append(endings, "_parts.gd", "_detail.gdshaderinc") {
		all = append(all, File{Name: Stem + ending, Write: filled(Stem + ending)})
	}
	return all
}

// filled returns what writes an embedded file, with each of some words replaced by the text that follows it.
func filled(name string, replacements ...string) func(io.Writer) error {
	return func(to io.Writer) error {
		text, err := files.ReadFile("files/" + name)
		if err != nil {
			return err
		}
		_, err = strings.NewReplacer(replacements...).WriteString(to, string(text))
		return err
	}
}

// WriteKeep writes the .import file that has Godot leave a file as it is. It would take a .csv for translations.
func WriteKeep(to io.Writer) error {
	_, err := io.WriteString(to, "[remap]\n\nimporter=\"keep\"\n")
	return err
}
