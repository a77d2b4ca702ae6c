package export

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/format/model"
	"terrainview/terrain/mesh"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

type landSubject struct{ recipe world.Recipe }

func (s landSubject) maps() []string {
	names := slices.Clone(mapNames)
	for _, g := range greysOf(s.recipe) {
		names = append(names, g.mapName)
	}
	return append(names, materialMapNames(s.recipe, names)...)
}

func (s landSubject) outputs(r Request) []output {
	if r.For != NoEngine {
		return nil
	}
	for _, g := range greysOf(s.recipe) {
		if g.mapName == r.Map {
			return []output{g.output()}
		}
	}
	if o, found := materialOutput(s.recipe, s.maps(), r.Map); found {
		return []output{o}
	}
	all := slices.Clone(outputs[cmp.Or(r.Map, Height)])
	for i, o := range all {
		all[i] = splitList(o, objectChannels|step.WaterChannel|step.RoadChannel)
	}
	return all
}

func (s landSubject) uses(r Request, key string) bool {
	var t traits
	if r.For != NoEngine {
		t = engines[r.For].heights.traits
	} else if o := pick(s.outputs(r), r.Output); o != nil {
		t = o.traits
	}
	split := t.has(tiled) && r.Split > 1
	switch key {
	case "for":
		return true
	case "map":
		return r.For == NoEngine
	case "range":
		return t.has(spanned) || t.has(ranged) && split
	case "max-error":
		return t.has(meshed)
	case "vertex-colors", "tree-nodes":
		return t.has(staged)
	case "print-size", "exaggerate", "print-sea":
		return t.has(printed)
	case "split":
		return t.has(tiled)
	case "shard":
		return split
	}
	return false
}

func (s landSubject) plan(j *Job) error {
	j.recipe = s.recipe
	cols, rows := j.recipe.Size()
	j.tiling = tiling{cols, rows, j.request.Split}
	if err := s.chooseProducts(j); err != nil {
		return err
	}
	if j.request.For != NoEngine && j.side() > terrain.MaxSide {
		j.fitLists()
	}
	j.chooseChannels()
	j.chooseBuilder()
	if err := j.tiling.check(j.request.Shard); err != nil {
		return err
	}
	j.holdsWhole = j.choosesWhole()
	j.spanSource = j.chooseSpan()
	j.planPrint()
	return j.checkSizes()
}

func (s landSubject) chooseProducts(j *Job) error {
	r := j.request
	if r.For != NoEngine {
		return cmp.Or(r.checkSettings(s, "an export for "+r.For.String()), j.chooseEngineFiles())
	}
	if !slices.Contains(s.maps(), r.Map) {
		return setting.Unknown("map", r.Map, s.maps())
	}
	if err := j.chooseFile(s, r.Map); err != nil {
		return err
	}
	return r.checkSettings(s, fmt.Sprintf("a %.60s map as %s", r.Map, filepath.Ext(r.Output)))
}

// chooseChannels asks for just what the products show.
func (j *Job) chooseChannels() {
	hadRivers := j.recipe.Has[*step.Rivers]()
	for _, p := range j.products {
		if p.ensure != nil {
			p.ensure(&j.recipe)
		}
		j.part.Channels |= p.channels
		if p.raster != "" {
			j.part.Rasters = append(j.part.Rasters, p.raster)
		}
	}
	if j.printsWater() {
		j.part.Channels |= step.WaterChannel
	}
	if j.traits.has(sloped) {
		j.part.Margin = 1
	}
	if j.traits.has(colored) {
		j.recipe = j.recipe.SuitedTo(j.recipe.WithGround(j.part))
		j.part = j.recipe.WithGround(j.part)
	}
	j.recipe = j.recipe.SuitedTo(j.part)
	if !hadRivers && j.recipe.Has[*step.Rivers]() {
		j.notes = func(terrain.Range) string {
			return "These rivers lie in the beds that they carve. " +
				"For heights that match them, export those with rivers turned on.\n"
		}
	}
}

// partOf returns what to build for one region of the map.
func (j *Job) partOf(region world.Region) world.Request {
	part := j.part
	part.Region = region
	return part
}

// A builder makes the land at the size of the job's files.
type builder interface {
	Footprint(world.Request) (world.Footprint, error)
	BuildPart(context.Context, world.Request, world.Progress) (*world.World, error)
}

// A recipeBuilder makes a recipe's land on its own grid.
type recipeBuilder struct{ world.Recipe }

func (b recipeBuilder) BuildPart(ctx context.Context, r world.Request, progress world.Progress) (*world.World, error) {
	return world.BuildPart(ctx, b.Recipe, r, progress)
}

// chooseBuilder resizes the recipe for an engine. Land that would come out otherwise
// at that size is made as the window shows it, and then resampled, unless it is too large to be made whole.
func (j *Job) chooseBuilder() {
	own := j.recipe
	if cols, rows := own.Size(); cols != j.tiling.cols || rows != j.tiling.rows {
		j.recipe = own.Resized(j.tiling.cols, j.tiling.rows)
		if !own.SameLandAt(j.tiling.cols, j.tiling.rows) && own.Side() <= terrain.MaxSide {
			j.builder = world.Resampling{Recipe: own, Cols: j.tiling.cols, Rows: j.tiling.rows}
			return
		}
	}
	j.builder = recipeBuilder{j.recipe}
}

func (j *Job) checkSizes() error {
	if j.traits.has(unbuilt) {
		// The recipe of a world that only tiles can make is worth saving too.
		if j.recipe.Check(j.partOf(world.Region{Cols: 2, Rows: 2})) == nil {
			return nil
		}
		return j.recipe.Validate()
	}
	footprint, err := j.footprint()
	if err != nil {
		return err
	}
	if largest := j.tiling.largest(); j.traits.has(meshed) && j.request.MaxError == nil {
		if err := model.CheckSize(j.products[0].extension, mesh.GridSize(largest.Cols, largest.Rows)); err != nil {
			return err
		}
	}
	return j.checkMemory(footprint)
}

// footprint checks the most land that the job holds at one time, and estimates its memory.
func (j *Job) footprint() (world.Footprint, error) {
	if j.holdsWhole && j.tiling.n > 1 && j.side() > terrain.MaxSide {
		return world.Footprint{}, fmt.Errorf("%s needs the whole map, which can have at most %d samples a side",
			j.request.Map, terrain.MaxSide)
	}
	if j.holdsWhole {
		return j.builder.Footprint(j.part)
	}
	// The two far corners bound every position in the noise.
	_, firstErr := j.builder.Footprint(j.partOf(j.partFrom(0)))
	footprint, lastErr := j.builder.Footprint(j.partOf(j.tiling.largest()))
	if err := cmp.Or(firstErr, lastErr); err != nil {
		return footprint, fmt.Errorf("split: %w", err)
	}
	if j.products[0].raster != "" && j.spanSource == searchedSpan {
		return footprint, fmt.Errorf("tiles of %s need a range on a map of over %d samples a side",
			j.request.Map, terrain.MaxSide)
	}
	return footprint, nil
}
