package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/render/view"
	"terrainview/terrain"
	"terrainview/terrain/material"
	"terrainview/terrain/mesh"
	"terrainview/terrain/water"
)

// MaxSide is the most samples along a side of a map that can be drawn.
const MaxSide = 8193

// Land is what there is to draw. All but Map and Relief may be left out. It
// holds no OpenGL objects, so it can be made on any goroutine. The renderer
// uploads a part again only when its pointer changes, or Relief is measured anew.
type Land struct {
	Map    *terrain.Heightmap
	Relief *terrain.Relief
	// Edits is nil for land that is never patched. Land with other Edits starts from its Map again.
	Edits  *Edits
	Levels material.Levels
	// Extent is the metres east and south that the recipe's map spans.
	Extent mgl64.Vec2
	// Exaggeration multiplies every height as it is drawn, and 0 stands for 1. The
	// other fields stay in true metres, while cameras move over the land as drawn.
	Exaggeration float64

	// Origin is where Map starts, in metres east and south.
	Origin mgl64.Vec2
	// Sight is the metres from the camera at which the land has faded out, or 0 if all of it can be seen.
	Sight float64
	// Borderless land is no block: it has no sides, no floor under it, and no edge to stop a camera.
	Borderless bool

	// The ground's colour is that of its Materials, of a Paint from corner to corner, or of a Palette. Set one.
	Materials *material.Atlas
	Paint     *image.RGBA
	Palette   *Palette
	// Tint is how much accent colour washes the land and its water, from corner to corner.
	Tint *image.Alpha
	// Roads is half opaque on the edges of roads and more so within them, from corner to corner. It needs Materials.
	Roads *image.Alpha

	// Water is what cameras stay above where it has a lake.
	Water *water.Water
	// Lakes are level triangles.
	Lakes   *mesh.Mesh
	Rivers  *Rivers
	Objects *Objects
	// Structure is a coloured mesh that stands in place of the ground.
	Structure *mesh.Mesh
	Lines     *Lines
}

// size is the length that detail, waves and clouds scale with.
func (l *Land) size() float64 { return max(l.Extent.X(), l.Extent.Y()) }

func (l *Land) hasSea() bool { return l.Levels.Sea > l.Relief.Range.Min }

// stretch is how many times its true height the land is drawn.
func (l *Land) stretch() float64 { return cmp.Or(l.Exaggeration, 1) }

// drawn returns where a true height is drawn.
func (l *Land) drawn(height float32) float64 { return float64(height) * l.stretch() }

// surface returns the drawn height of the Map's mesh, at metres from its corner.
func (l *Land) surface(x, z float64) float64 { return l.Surface(x, z) * l.stretch() }

// TruePosition turns a position as drawn, such as one that [view.Pick] returns, into true metres.
func (l *Land) TruePosition(drawn mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{drawn.X(), drawn.Y() / l.stretch(), drawn.Z()}
}

// DrawnPosition is the inverse of TruePosition.
func (l *Land) DrawnPosition(metres mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{metres.X(), metres.Y() * l.stretch(), metres.Z()}
}

// Box implements [view.Ground]. It is the block as drawn, from its underside to its top.
func (l *Land) Box() view.Box {
	low, high := l.drawn(l.Relief.Range.Min), l.drawn(max(l.heights().Max, l.Levels.Sea))
	box := view.Box{
		Min: mgl64.Vec3{0, low - 0.035*l.size(), 0},
		Max: mgl64.Vec3{l.Extent.X(), high + 1e-4*l.size(), l.Extent.Y()},
	}
	if m, kept := l.Map, l.Relief.Kept; l.Relief.IsCut {
		box.Min[0], box.Min[2] = float64(kept.Min.X)*m.SpacingX, float64(kept.Min.Y)*m.SpacingZ
		box.Max[0], box.Max[2] = float64(kept.Max.X-1)*m.SpacingX, float64(kept.Max.Y-1)*m.SpacingZ
	}
	return box
}

// Loaded returns the box around the part of the land that Map holds.
func (l *Land) Loaded() view.Box {
	box := l.Box()
	x, z := l.Map.Extent()
	box.Min[0], box.Min[2] = l.Origin.Elem()
	box.Max[0], box.Max[2] = l.Origin.Add(mgl64.Vec2{x, z}).Elem()
	return box
}

// cellAt returns the Map's cell that is nearest to a place.
func (l *Land) cellAt(x, z float64) (col, row int) {
	m := l.Map
	return int(mgl64.Clamp((x-l.Origin.X())/m.SpacingX, 0, float64(m.Cols-2))),
		int(mgl64.Clamp((z-l.Origin.Y())/m.SpacingZ, 0, float64(m.Rows-2)))
}

func (l *Land) isLeftOut(x, z float64) bool {
	col, row := l.cellAt(x, z)
	return l.Map.CellHas(col, row, leftOut)
}

// seaReaches reports whether the sea covers a corner of the cell at a place.
func (l *Land) seaReaches(x, z float64) bool {
	col, row := l.cellAt(x, z)
	north, south := row*l.Map.Cols+col, (row+1)*l.Map.Cols+col
	return slices.ContainsFunc([]int{north, north + 1, south, south + 1}, func(i int) bool {
		return l.Map.UnderSea(i, l.Levels.Sea)
	})
}

// Height implements [view.Ground]. Beside a block it falls away steeply to the
// underside, and where the ground is left out it is just below that.
func (l *Land) Height(x, z float64) float64 {
	if l.isLeftOut(x, z) {
		return l.Box().Min.Y() - 1e-6*l.size()
	}
	height := l.surface(x-l.Origin.X(), z-l.Origin.Y())
	if l.seaReaches(x, z) {
		height = max(height, l.drawn(l.Levels.Sea))
	}
	height = max(height, l.drawn(l.Water.LakeLevel(l.Map, x-l.Origin.X(), z-l.Origin.Y())))
	if l.Borderless {
		return height
	}
	outside := math.Hypot(max(-x, x-l.Extent.X(), 0), max(-z, z-l.Extent.Y(), 0))
	return max(height-2*outside, l.Box().Min.Y())
}

// Step implements [view.Ground]. A walker stops at the edge of a block, and slides along its border.
func (l *Land) Step(from, to mgl64.Vec3) mgl64.Vec3 {
	if l.Borderless {
		return to
	}
	x, z := mgl64.Clamp(to.X(), 0, l.Extent.X()), mgl64.Clamp(to.Z(), 0, l.Extent.Y())
	for _, place := range [][2]float64{{x, z}, {x, from.Z()}, {from.X(), z}, {from.X(), from.Z()}} {
		if !l.isLeftOut(place[0], place[1]) {
			return mgl64.Vec3{place[0], to.Y(), place[1]}
		}
	}
	x, z = l.nearestGround(x, z)
	return mgl64.Vec3{x, to.Y(), z}
}

// nearestGround returns the middle of a drawn cell near a place, or that place if none is drawn.
func (l *Land) nearestGround(x, z float64) (east, south float64) {
	m := l.Map
	cells := image.Rect(0, 0, m.Cols-1, m.Rows-1)
	centre := image.Pt(l.cellAt(x, z))
	for reach := range max(m.Cols, m.Rows) {
		for along := -reach; along <= reach; along++ {
			for _, step := range [4]image.Point{{along, -reach}, {along, reach}, {-reach, along}, {reach, along}} {
				if p := centre.Add(step); p.In(cells) && !m.CellHas(p.X, p.Y, leftOut) {
					return (float64(p.X) + 0.5) * m.SpacingX, (float64(p.Y) + 0.5) * m.SpacingZ
				}
			}
		}
	}
	return x, z
}

// A Palette is the ground's colour by elevation and slope.
type Palette struct{ table *image.RGBA }

// NewPalette tabulates color, which takes an elevation and a slope in degrees.
func NewPalette(color func(elevation, slope float32) material.Color) *Palette {
	const elevations, slopes = 512, 48
	table := image.NewRGBA(image.Rect(0, 0, elevations, slopes))
	for y := range slopes {
		// These two lines invert the look-up in ground.glsl.
		slope := mgl64.RadToDeg(math.Acos(1 - math.Pow((float64(y)+0.5)/slopes, 2)))
		for x := range elevations {
			c := color((float32(x)+0.5)/elevations*2-0.75, float32(slope))
			copy(table.Pix[table.PixOffset(x, y):], []uint8{c[0], c[1], c[2], math.MaxUint8})
		}
	}
	return &Palette{table}
}
