package export

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"

	"terrainview/internal/godot"
	"terrainview/terrain"
	"terrainview/terrain/format"
	"terrainview/terrain/material"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

var godotEngine = engine{
	heights:  r16(".r16", format.NorthFirst),
	pictures: []product{texture(normalMap(greenNorth), "normal"), texture(splatMap, "splat")},
	sides:    godotSides(),
	// Terrain3D has one spacing for both axes.
	shortSide: func(side int, ratio float64) int { return max(int(math.Round(ratio*float64(side-1))), 1) + 1 },
	spacing:   [2]float64{0.25, 100},
	instruct:  instructGodot,
	project:   godotProject,
	axes:      func(float64) string { return "the same X, Y, Z" },
}

// godotProject returns the files that make the folder a project in which one can walk on the land.
func godotProject(j *Job) []product {
	width, depth := j.recipe.Extent()
	products := projectProducts(j, godot.LandFiles(projectTitle(j), j.doc.View.Sun, max(width, depth)))
	products = append(products,
		product{output{extension: ".tscn", channels: godotLines, write: writeGodotLand}, godot.Stem},
		product{output{extension: ".res", traits: colored, write: writeGodotAssets}, godot.AssetsStem},
		product{godotTileScene, godot.TileStem},
		product{godotTile, godot.TileStem},
	)
	for _, p := range j.products {
		if p.extension != ".csv" {
			continue
		}
		keep := plainOutput(".csv.import", godot.WriteKeep)
		if j.side() > terrain.MaxSide {
			keep.traits = tiled // as the lists then are
		}
		products = append(products, product{keep, p.stem})
	}
	return products
}

// projectTitle returns the name of the job's folder.
func projectTitle(j *Job) string {
	folder, _ := filepath.Abs(j.request.Output) // if there is no working folder, the export will say so
	return filepath.Base(folder)
}

// projectProducts returns those of a project's files, but for the user's that the job's folder already has.
func projectProducts(j *Job, files []godot.File) (products []product) {
	for _, file := range files {
		o := plainOutput("", file.Write)
		if file.IsUsers {
			if exists(j.request.Output + string(filepath.Separator) + file.Name) {
				continue
			}
			o.traits = given
		}
		products = append(products, product{o, file.Name})
	}
	return products
}

// plainOutput returns that of a file that shows no land.
func plainOutput(extension string, write func(io.Writer) error) output {
	return output{
		extension: extension,
		write:     func(_ context.Context, to io.Writer, _ *piece, _ Request) error { return write(to) },
	}
}

const godotLines = step.WaterChannel | step.RoadChannel

func writeGodotLand(_ context.Context, to io.Writer, p *piece, _ Request) error {
	names := make([]string, p.tiling.count())
	for tile := range names {
		names[tile] = engineTileName(p.tiling, tile)
	}
	return godot.WriteLand(to, p.world, names)
}

func writeGodotAssets(_ context.Context, to io.Writer, p *piece, _ Request) error {
	return godot.WriteAssets(to, p.world.Recipe.GroundMaterials())
}

var (
	godotTileScene = output{
		extension: ".tscn", traits: tiled, channels: step.SpawnChannel,
		write: func(_ context.Context, to io.Writer, p *piece, _ Request) error {
			return godot.WriteTileScene(to, engineTileName(p.tiling, p.tile), p.world, p.land.spawns()[p.tile])
		},
	}
	godotTile = output{
		extension: ".res", traits: tiled | sloped | colored | scenic, channels: godotLines | step.TreeChannel,
		sampleBytes: 22, write: writeGodotTile,
	}
)

func writeGodotTile(ctx context.Context, to io.Writer, p *piece, _ Request) error {
	own, around := p.patch(p.region), p.patch(p.region.Padded(p.lineMargin).Within(p.world.Recipe.Whole()))
	tile := godot.Tile{
		World: p.world, Region: p.region, Heights: p.heights, Objects: p.land.trees()[p.tile],
		Sea: p.sea(), Lakes: p.own(own.lakes(), own),
		Rivers: p.own(around.rivers(), around), Roads: p.own(around.roads(), around),
	}
	return tile.Write(ctx, to)
}

// godotBytes returns what it takes to write each sample of a tile: its normal, its colour and its weights.
func godotBytes(recipe world.Recipe) int {
	return 2 + 4 + 4*material.Sheets(len(recipe.GroundMaterials()))
}

// godotSteps is what the user has to do with a project.
const godotSteps = `Godot 4: import project.godot, and press Play (F5).
  Walk with WASD and the mouse. Shift runs, Space jumps, and F flies.
  For another project, copy the terrain* files, and add terrain.tscn to a scene.
  Exporting again keeps project.godot, main.tscn, the player and all that you add.
`

// godotRegion returns the samples along a region, of which 16 fit between the origin and the world's edge.
func godotRegion(side int) int {
	region := min(side, 256)
	for 16*region < side {
		region *= 2
	}
	return region
}

// godotSides returns the sides that fill whole regions, so that Terrain3D has nothing to pad.
func godotSides() (sides []int) {
	for side := 64; side <= 16384; side += min(side, godotRegion(side+1)) {
		sides = append(sides, side)
	}
	return sides
}

func instructGodot(to io.Writer, l landscape) {
	fmt.Fprint(to, godotSteps)
	if l.n > 1 {
		fmt.Fprintln(to, "For the Terrain3D add-on, which cuts a map into regions itself, export with no split.")
	} else {
		instructTerrain3D(to, l)
	}
	fmt.Fprint(to, `splat.png weighs sand (R), grass (G), rock (B) and snow (A), for a shader of your own.
normal.png has green up, as Godot expects.
`)
}

func instructTerrain3D(to io.Writer, l landscape) {
	spacing := l.spacingX
	if l.rows > l.cols {
		spacing = l.spacingZ
	}
	fmt.Fprintf(to, `Or with the Terrain3D add-on: open addons/terrain_3d/tools/importer.tscn, and select Importer.
  Region Size       %d
  Height File Name  heights.r16
  Color File Name   color.png
  Import Position   X 0  Y 0
  Import Scale      1
  Height Offset     0
  R16 Range         X %.10g  Y %.10g  (lowest and highest height)
  R16 Size          X %d  Y %d
Choose Run Import, set Destination Directory, and choose Save to Disk. Only then set this in your own Terrain3D,
as regions can be lost if it is set before the import. Its box moves in steps of 0.05, so a script is more exact.
  Vertex Spacing    %.10g
`, godotRegion(max(l.cols, l.rows)), l.low, l.high, l.cols, l.rows, spacing)
}
