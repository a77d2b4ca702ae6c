package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"terrainview/internal/picture"
	"terrainview/terrain"
	"terrainview/terrain/material"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// An engine says what a game engine needs.
type engine struct {
	heights output
	// pictures are those beyond the colour and water maps, which all engines get.
	pictures []product
	// sides lists the samples that a tile's longer side can have, in rising order.
	sides []int
	// shortSide returns the samples along the shorter side, which is ratio times as long as the longer.
	shortSide func(side int, ratio float64) int
	// spacing, unless zero, bounds the metres between samples.
	spacing [2]float64
	// instruct writes what the user has to do and type.
	instruct func(to io.Writer, l landscape)
	// project, if not nil, returns the files that depend on the job, such as those that make the folder a project.
	project func(*Job) []product
	// axes turns our x, y, z into the engine's.
	axes func(depth float64) string
}

var engines = [...]engine{Unreal: unreal, Unity: unity, Godot: godotEngine}

// A landscape is a map as an engine gets it.
type landscape struct {
	tiling
	spacingX, spacingZ float64
	low, high          float64
}

func (j *Job) landscape(span terrain.Range) landscape {
	l := landscape{tiling: j.tiling, low: float64(span.Min), high: float64(span.Max)}
	l.spacingX, l.spacingZ = j.recipe.Spacing()
	return l
}

// engineTileName counts from the south-west, as Unity's Terrain Tools do. Unreal
// would take x0 and y0 for tiles that share no edge, and join them wrongly.
// The numbers have one length, as the Terrain Tools sort them as text.
func engineTileName(t tiling, tile int) string {
	if t.n == 1 {
		return ""
	}
	digits := len(strconv.Itoa(t.n - 1))
	return fmt.Sprintf("_%0*d_%0*d", digits, tile%t.n, digits, t.n-1-tile/t.n)
}

// eachTile calls do with each tile's part of a file name, and its column and row from the north-west.
func (l landscape) eachTile(do func(name string, column, row float64)) {
	for tile := range l.count() {
		do(engineTileName(l.tiling, tile), float64(tile%l.n), float64(tile/l.n))
	}
}

// tileSize returns the samples and metres of every tile.
func (l landscape) tileSize() (cols, rows int, width, depth float64) {
	tile := l.region(0)
	return tile.Cols, tile.Rows, float64(tile.Cols-1) * l.spacingX, float64(tile.Rows-1) * l.spacingZ
}

// fit returns the size of a recipe's map, for a split into n×n tiles: the smallest of the
// engine's that keeps its detail, or failing that the largest. It reports whether any suits.
func (e *engine) fit(recipe world.Recipe, n int) (fitted tiling, ok bool) {
	const enough = 0.97 // so that 1009 serves for 1025
	width, depth := recipe.Extent()
	long, own := max(width, depth), recipe.Side()
	for _, side := range e.sides {
		cells := n * (side - 1)
		spacing := long / float64(cells)
		outgrowsLimit := cells >= terrain.MaxSide && own <= terrain.MaxSide
		if outgrowsLimit || e.spacing[1] > 0 && (spacing < e.spacing[0] || spacing > e.spacing[1]) {
			continue
		}
		shortCells := n * (e.shortSide(side, min(width, depth)/long) - 1)
		fitted = tiling{cols: cells + 1, rows: shortCells + 1, n: n}
		if depth > width {
			fitted.cols, fitted.rows = fitted.rows, fitted.cols
		}
		if float64(cells) >= enough*float64(own-1) {
			break
		}
	}
	return fitted, fitted != tiling{}
}

func (j *Job) chooseEngineFiles() error {
	r, e := j.request, &engines[j.request.For]
	if namesAFile(r.Output) {
		return destination{name: r.Output}.failure(errors.New("an export for an engine fills a folder, not one file"))
	}
	fitted, ok := e.fit(j.recipe, r.Split)
	switch {
	case !ok && e.spacing[1] > 0:
		return fmt.Errorf("%s needs from %g to %g m between samples, which none of its sizes gives this map: "+
			"change tile-size", r.For, e.spacing[0], e.spacing[1])
	case !ok:
		return fmt.Errorf("split %d is too many: even %s's smallest tiles would make a map of over %d samples a side",
			r.Split, r.For, terrain.MaxSide)
	}
	own := j.tiling
	j.tiling = fitted

	j.products = productsFor(r.For, j.recipe)
	if e.project != nil {
		j.products = append(j.products, e.project(j)...)
	}
	hasLists := slices.ContainsFunc(j.products, func(p product) bool { return p.ensure != nil })
	j.notes = func(span terrain.Range) string { return e.notes(j, own, span, hasLists) }
	notes := output{extension: ".txt", write: func(_ context.Context, to io.Writer, p *piece, _ Request) error {
		_, err := io.WriteString(to, j.notes(p.span))
		return err
	}}
	j.products = append(j.products, product{notes, "import"})

	folder := strings.TrimSuffix(r.Output, string(filepath.Separator)) + string(filepath.Separator)
	for i, p := range j.products {
		j.products[i].stem = folder + p.stem
		j.traits |= p.traits
	}
	return nil
}

// namesAFile reports whether path is a file, or else is missing and has the extension of one.
func namesAFile(path string) bool {
	if info, err := os.Stat(path); err == nil {
		return !info.IsDir()
	}
	return pick(outputs[Height], path) != nil
}

// lists gives the maps that an engine gets if the recipe's steps write their channels.
var lists = []struct {
	name    string
	channel step.Channels
}{
	{Trees, step.TreeChannel},
	{Spawns, step.SpawnChannel},
	{Rivers, step.WaterChannel},
	{Roads, step.RoadChannel},
	{Regions, step.RegionChannel},
}

// terrain3DColorMap has the alpha that leaves the ground's roughness as it is, which is how Terrain3D reads it.
var terrain3DColorMap = mapPicture{
	layout: picture.RGBA,
	paintGround: func(_ *world.World, g *material.Ground, west, z int, pixels []byte) {
		const neutral = 128
		g.Colors(west, z, pixels[:len(pixels)/4*3])
		addAlpha(pixels, neutral)
	},
}.output()

// productsFor returns an engine's files for a recipe, by their names in its folder.
func productsFor(engine Engine, recipe world.Recipe) []product {
	e := &engines[engine]
	color := colorMap
	if engine == Godot {
		color = terrain3DColorMap
	}
	products := []product{{e.heights, "heights"}, texture(color, Color), texture(waterMap, Water)}
	products = append(products, e.pictures...)
	if recipe.ColorChannels().Has(step.BiomeChannel) {
		products = append(products, product{biomeMap, Biome})
	}
	for _, list := range lists {
		if recipe.Channels().Has(list.channel) {
			products = append(products, product{outputs[list.name][0], list.name})
		}
	}
	return products
}

// texture returns a picture without its sidecar, since the notes explain it.
func texture(o output, name string) product {
	o.sidecar = nil
	return product{o, name}
}

// notes returns what the user has to know. Own is the size that the recipe has.
func (e *engine) notes(j *Job, own tiling, span terrain.Range, hasLists bool) string {
	l := j.landscape(span)
	var text strings.Builder
	e.instruct(&text, l)
	fmt.Fprintln(&text, "color.png is the ground's colour, and water.png is white where there is water.")
	for _, p := range j.products {
		if p.note != "" {
			fmt.Fprintf(&text, "%s has %s.\n", filepath.Base(p.stem)+p.extension, p.note)
		}
	}
	if l.n > 1 {
		fmt.Fprintln(&text, "The pictures named are those of the south-west tile. Each tile has its own.")
	}
	fmt.Fprintf(&text, "Sea level is at %g m.\n", j.recipe.Levels().Sea)
	if hasLists {
		_, depth := j.recipe.Extent()
		fmt.Fprintf(&text, "A point x, y, z in the lists of trees, rivers and the like is at %s.\n", e.axes(depth))
	}
	if own != l.tiling {
		how := "made at"
		if _, resamples := j.builder.(world.Resampling); resamples {
			how = "resampled to"
		}
		fmt.Fprintf(&text, "To suit the engine, the land is %s %d x %d samples, where the recipe has %d x %d.\n",
			how, l.cols, l.rows, own.cols, own.rows)
	}
	return j.namingTiles(text.String())
}

// namingTiles returns notes in which each file that is split is named by its south-west tile.
func (j *Job) namingTiles(notes string) string {
	southWest := j.tiling.count() - j.tiling.n
	tiles := map[string]string{}
	for _, p := range j.products {
		tiles[filepath.Base(p.stem)+p.extension] = filepath.Base(j.path(p, southWest))
	}
	return regexp.MustCompile(`[\w/]+\.\w+`).ReplaceAllStringFunc(notes, func(name string) string {
		return cmp.Or(tiles[name], name)
	})
}
