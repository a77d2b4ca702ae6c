package render

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/render/view"
	"terrainview/terrain"
	"terrainview/terrain/material"
	"terrainview/terrain/scatter"
)

// isLeaf tells trees from the sky, and from the magenta ground of these tests.
func isLeaf(c color.RGBA) bool { return c.G > c.B && c.G >= c.R }

func magentaPlain(t *testing.T) *Land { return paintedLand(t, plain, material.Color{220, 0, 220}) }

// leafBounds returns the rectangle around the leaves in a picture.
func leafBounds(picture *image.RGBA) (bounds image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if isLeaf(picture.RGBAAt(x, y)) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func leafShare(picture *image.RGBA, part image.Rectangle) float64 {
	leaves := 0
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			if isLeaf(picture.RGBAAt(x, y)) {
				leaves++
			}
		}
	}
	return float64(leaves) / float64(part.Dx()*part.Dy())
}

func TestATreeHasItsTrueHeightAndACrownOfLeaves(t *testing.T) {
	r, frame := openRenderer(t)
	frame.Settings.Quality = view.High
	frame.Settings.Sun.Hour = 12
	land := magentaPlain(t)
	for _, kind := range []scatter.Kind{scatter.Conifer, scatter.Broadleaf} {
		land.Objects = NewObjects(land.Extent, []scatter.Object{{X: 500, Y: 10, Z: 500, Height: 20, Kind: kind}})
		// The first is a mesh, and the second an impostor.
		for _, away := range []float64{35, 80} {
			camera := flying(20, 500+away, 0, 0)
			picture := show(t, r, frame, land, camera)
			crown := leafBounds(picture)
			metre := 100 / math.Tan(camera.FieldOfView()/2) / away
			if height := 10 + float64(100-crown.Min.Y)/metre; math.Abs(height-20) > 1.5 {
				t.Errorf("from %g m, a %v of 20 m shows as %.1f m", away, kind, height)
			}
			edges, tones := 0, map[uint8]bool{}
			for y := crown.Min.Y; y < crown.Max.Y; y++ {
				for x := crown.Min.X; x <= crown.Max.X; x++ {
					if c := picture.RGBAAt(x, y); isLeaf(c) {
						tones[c.G/8] = true
					} else if isLeaf(picture.RGBAAt(x-1, y)) {
						edges++
					}
				}
			}
			// A solid crown would end once in each row.
			if edges < crown.Dy()*5/4 || len(tones) < 6 {
				t.Errorf("from %g m, a %v has %d edges in %d rows, and %d tones",
					away, kind, edges, crown.Dy(), len(tones))
			}
		}
	}
}

// An orchard is a TreeSource with a broadleaf at random for each 50 m².
type orchard struct {
	on      *terrain.Heightmap
	fetches atomic.Int32
}

func (o *orchard) TreesOn(cells image.Rectangle) (trees []scatter.Object, err error) {
	o.fetches.Add(1)
	random := rand.New(rand.NewPCG(uint64(cells.Min.X), uint64(cells.Min.Y)))
	side := float32(o.on.SpacingX)
	for range int(float32(cells.Dx()*cells.Dy()) * side * side / 50) {
		trees = append(trees, scatter.Object{
			X: (float32(cells.Min.X) + random.Float32()*float32(cells.Dx())) * side,
			Z: (float32(cells.Min.Y) + random.Float32()*float32(cells.Dy())) * side,
			Y: 10, Height: 12, Rotation: 6 * random.Float32(), Kind: scatter.Broadleaf,
		})
	}
	return trees, nil
}

func TestAForestThinsOutTowardItsReachAndIsFetchedOnce(t *testing.T) {
	r, frame := openRenderer(t)
	frame.Settings.Quality = view.High
	land := magentaPlain(t)
	source := &orchard{on: land.Map}
	land.Objects = NewObjects(land.Extent, nil).WithForest(Forest{Source: source, Height: 12, Spacing: 7})
	frame.Size = image.Pt(200, 200)
	frame.Camera = flying(100, 500, 0, 89)
	reach := newShot(frame, land, false, image.Rectangle{Max: frame.Size}, mgl64.Vec2{}).treeReach()
	coverAt := func(share float64) float64 {
		picture := show(t, r, frame, land, flying(10+share*reach, 500, 0, 89))
		return leafShare(picture, image.Rect(70, 70, 130, 130))
	}
	if cover := coverAt(1.3); cover > 0 || source.fetches.Load() > 0 || r.models.trees.nursery.leaves.id != 0 {
		t.Errorf("out of reach, trees cover %.2f, after %d fetches", cover, source.fetches.Load())
	}
	full, half, none := coverAt(0.6), coverAt(0.82), coverAt(1)
	if full < 0.4 || half < 0.15*full || half > 0.7*full || none > 0 {
		t.Errorf("toward the reach, trees cover %.2f, %.2f and %.2f", full, half, none)
	}
	fetched := source.fetches.Load()
	if coverAt(0.6) != full || source.fetches.Load() != fetched {
		t.Errorf("a second look differs, or took %d more fetches", source.fetches.Load()-fetched)
	}
	r.models.trees.plots.bytes = plotBudget + 1
	if coverAt(0.6) != full || r.models.trees.plots.bytes > plotBudget {
		t.Errorf("past the budget the picture differs, or %d bytes are kept", r.models.trees.plots.bytes)
	}
}

func TestListedTreesAndMarkersShowFromAfar(t *testing.T) {
	r, frame := openRenderer(t)
	land := paintedLand(t, plain, material.Color{0, 0, 220})
	land.Objects = NewObjects(land.Extent, []scatter.Object{
		{X: 250, Y: 10, Z: 500, Height: 90, Kind: scatter.Broadleaf},
		{X: 750, Y: 10, Z: 500, Height: 90, Kind: scatter.Spawn},
	})
	picture := show(t, r, frame, land, overhead)
	crown, marker := leafBounds(picture), picture.RGBAAt(152, 100)
	if !image.Pt(48, 100).In(crown) || marker.R < marker.B {
		t.Errorf("the crown is at %v, and the marker is %v", crown, marker)
	}
}
