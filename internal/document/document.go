// Package document holds what a recipe's file does: land or a dungeon, and a view of it.
// It reads that from presets, files and flags, migrates old formats, and saves it.
package document

import (
	"errors"
	"maps"
	"slices"

	"terrainview/internal/setting"
	"terrainview/render/view"
	"terrainview/terrain/dungeon"
	"terrainview/terrain/world"
)

// A Document is every setting. It keeps those of the land while it is a dungeon, and the other way round.
// Copies share their steps, masks and materials. Use [Document.Clone] before editing those.
type Document struct {
	Land    world.Recipe
	Dungeon DungeonSettings `group:"Dungeon"`
	View    view.Settings
	// Exports are those that it remembers.
	Exports []Export

	// Comments are those that the file has on its top-level keys, and Footer those at its end.
	Comments setting.Comments
	Footer   string
}

// DungeonSettings are all that a dungeon is made from, but the seed.
type DungeonSettings struct {
	dungeon.Params
	Tiles    [2]int  `key:"dungeon-tiles" label:"Size" default:"81x55" range:"1..1048576" slider:"5..400,log" unit:"cells" when:"dungeon" allowed:"N or WxH, from 5 to 4096 cells" help:"The dungeon's columns and rows. Where it is not given, tiles sets it."`
	TileSize float64 `key:"dungeon-tile-size" label:"Cell size" default:"3" range:"0.001..1e6" slider:"0.5..20,log" unit:"m" when:"dungeon" help:"Metres per cell in exported meshes. Where it is not given, tile-size sets it."`
}

// Default returns the document with every setting at its default.
func Default() Document {
	d := setting.Defaults[Document]()
	d.Land = world.Default()
	return d
}

// Fields returns the top-level settings, which are all but those of the steps, masks and materials.
func (d *Document) Fields() setting.Fields { return setting.Of(d) }

// Clone returns a copy that can be edited without changing d.
func (d Document) Clone() Document {
	d = setting.Clone(d)
	d.Land = d.Land.Clone()
	d.Exports = cloneExports(d.Exports)
	d.Comments = d.Comments.Clone()
	return d
}

// Equal reports whether two documents would be saved alike.
func (d Document) Equal(other Document) bool {
	return d.Fields().Equal(other.Fields()) && d.Land.Equal(other.Land) &&
		slices.EqualFunc(d.Exports, other.Exports, Export.equal) &&
		maps.Equal(d.Comments, other.Comments) && d.Footer == other.Footer
}

// Blame returns the setting that an error of the document's Subject is about, if it names one.
func (d *Document) Blame(err error) (setting.Field, bool) {
	in, inItem := errors.AsType[*world.ItemError](err)
	switch {
	case !inItem:
		return d.Fields().Blame(err)
	case in.List == world.StepKey && in.Index < len(d.Land.Steps):
		return slices.Concat(d.Land.Steps[in.Index].Fields(), setting.Of(&d.Land)).Blame(in.Err)
	case in.List == world.MaskKey && in.Index < len(d.Land.Masks):
		return slices.Concat(setting.Of(&d.Land.Masks[in.Index]), setting.Of(&d.Land)).Blame(in.Err)
	case in.List == world.MaterialKey && in.Index < len(d.Land.Materials):
		return setting.Of(&d.Land.Materials[in.Index]).Blame(in.Err)
	}
	return setting.Field{}, false
}

// Settled returns the document of an ordinary map, centred on the place x and z metres into its endless world.
func (d Document) Settled(x, z float64) Document {
	d = d.Clone()
	d.Land = d.Land.Recentred(x, z)
	d.Dungeon.Kind = dungeon.None
	d.View.Endless = false
	d.View.Pose = setting.Defaults[view.Pose]()
	return d
}

// Rescaled returns the document with its land [world.Recipe.Rescaled], and the same view of that.
func (d Document) Rescaled(extent float64) Document {
	d = d.Clone()
	scale := extent / max(d.Land.Extent())
	for _, f := range setting.Of(&d.View) {
		world.Rescale(f, f.Unit, scale)
	}
	d.Land = d.Land.Rescaled(extent)
	return d
}
