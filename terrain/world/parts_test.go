package world_test

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"terrainview/internal/testrecipe"
	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// refinedRecipes yields so many random recipes that are finer than their erosion grids, and are not refused.
func refinedRecipes(files testrecipe.Files, count int) iter.Seq2[*rand.Rand, world.Recipe] {
	return validOf(files.Refined, count)
}

// anyPart returns a request for a small region of a map, and for some of all that can be had there.
func anyPart(recipe world.Recipe, random *rand.Rand) world.Request {
	along := func(samples int) (first, count int) {
		count = 2 + random.IntN(samples/3)
		return min(max(random.IntN(samples+count)-count, 0), samples-count), count
	}
	request := world.Request{Margin: random.IntN(2) * random.IntN(4), Channels: recipe.Channels()}
	cols, rows := recipe.Size()
	request.Region.X, request.Region.Cols = along(cols)
	request.Region.Z, request.Region.Rows = along(rows)
	if random.IntN(2) == 0 {
		request.Channels &= step.Channels(random.Uint32())
		return request
	}
	request.Channels |= extraChannels & step.Channels(random.Uint32())
	for _, name := range slices.Concat(recipe.MaskNames(), step.RasterNames()) {
		if random.IntN(5) == 0 {
			request.Rasters = append(request.Rasters, name)
		}
	}
	return request
}

// extraChannels can be had without a step that lists them.
const extraChannels = step.FlowChannel | step.BiomeChannel | step.SoilChannel

func TestAnyPartOfARefinedMapIsTheWholeThere(t *testing.T) {
	madeAlone := 0
	for random, recipe := range refinedRecipes(testrecipe.NewFiles(t), *recipeCount) {
		var surveys world.Surveys
		for range 2 {
			request := anyPart(recipe, random)
			request.Surveys = &surveys
			part, err := world.BuildPart(t.Context(), recipe, request, nil)
			if err != nil {
				t.Errorf("%+v: %v\n%s", request, err, textOf(recipe))
				break
			}
			if _, needsWhole := recipe.NeedsWhole(request); !needsWhole {
				madeAlone++
			}
			all := world.Request{Channels: request.Channels, Rasters: request.Rasters}
			whole, err := world.BuildPart(t.Context(), recipe, all, nil)
			testtool.Must(t, err)
			if bounds, err := recipe.Bounds(); err == nil && bounds.Union(whole.Map.Range()) != bounds {
				t.Errorf("it spans %v, outside its bounds %v:\n%s", whole.Map.Range(), bounds, textOf(recipe))
			}
			if differing := differences(part, whole); differing != nil {
				t.Errorf("%v differ in %v:\n%s", differing, part.Region, textOf(recipe))
				break
			}
		}
	}
	if madeAlone < *recipeCount/2 {
		t.Errorf("only %d parts were made without the whole map", madeAlone)
	}
}

// differences names all that a part has otherwise than a whole map, which it spoils.
func differences(part, whole *world.World) (names []string) {
	frame := whole.Recipe.Site(whole.Region).Frame
	whole.Map = whole.Map.Clone()
	whole.Crop(frame, part.Region)
	for name, raster := range whole.Rasters {
		raster = raster.Clone()
		frame.Crop(raster, part.Region)
		if !sameGrid(part.Rasters[name], raster) {
			names = append(names, "raster "+name)
		}
	}
	got, want := reflect.ValueOf(part.Land), reflect.ValueOf(whole.Land)
	for i := range got.NumField() {
		a, b := got.Field(i), want.Field(i)
		same := reflect.DeepEqual(a.Interface(), b.Interface()) || a.Kind() == reflect.Slice && a.Len()+b.Len() == 0
		if grid, ok := reflect.TypeAssert[*terrain.Heightmap](a); ok {
			same = sameGrid(grid, b.Interface().(*terrain.Heightmap))
		}
		if !same {
			names = append(names, got.Type().Field(i).Name)
		}
	}
	if !reflect.DeepEqual(part.Map.Georeference, whole.Map.Georeference) {
		names = append(names, fmt.Sprint("the places ", part.Map.Georeference, whole.Map.Georeference))
	}
	return names
}

func sameGrid(a, b *terrain.Heightmap) bool {
	if a == nil || b == nil || a.Cols != b.Cols || a.Rows != b.Rows {
		return a == b
	}
	for i, h := range a.Heights {
		if math.Float32bits(h) != math.Float32bits(b.Heights[i]) || a.Mark(i) != b.Mark(i) {
			return false
		}
	}
	return a.SpacingX == b.SpacingX && a.SpacingZ == b.SpacingZ
}

func TestCachedRefinedWorldsEqualFreshOnesAfterAnyEdit(t *testing.T) {
	files := testrecipe.NewFiles(t)
	for random, recipe := range refinedRecipes(files, *recipeCount/10) {
		recipe.Resolution = new(41)
		checkEdits(t, files, recipe, random, 10)
	}
}
