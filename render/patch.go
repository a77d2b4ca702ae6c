package render

import (
	"context"
	"image"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"terrainview/terrain"
)

// Edits are heights that [Renderer.Patch] and [Renderer.SetInsets] have laid over a Land's Map, which itself
// is never changed. The zero value has none. They belong to the renderer's goroutine.
type Edits struct {
	// chunks holds a copy of each chunk that has been touched.
	chunks  map[image.Point]*terrain.Heightmap
	heights terrain.Range
	// tinted says that the Tint has been patched.
	tinted bool
	insets []ShownInset
}

func (e *Edits) any() bool { return e != nil && len(e.chunks) > 0 }

// heights returns a range that holds all of the land's, with its Edits.
func (l *Land) heights() terrain.Range {
	if l.Edits.any() {
		return l.Relief.Range.Union(l.Edits.heights)
	}
	heights := l.Relief.Range
	for _, in := range l.insets() {
		heights = heights.Union(in.relief.Range)
	}
	return heights
}

// Surface is that of the Map, in true metres from its corner, with the Edits.
func (l *Land) Surface(x, z float64) float64 {
	if l.Edits.any() {
		at := image.Pt(l.cellAt(x+l.Origin.X(), z+l.Origin.Y())).Div(terrain.ChunkCells)
		if chunk := l.Edits.chunks[at]; chunk != nil {
			corner := at.Mul(terrain.ChunkCells)
			return chunk.Surface(x-float64(corner.X)*l.Map.SpacingX, z-float64(corner.Y)*l.Map.SpacingZ)
		}
	}
	return l.refined(x, z, l.Map.Surface(x, z))
}

// lay copies a part into the chunks of m that it touches, and calls touched with each.
func (e *Edits) lay(m, part *terrain.Heightmap, samples image.Rectangle, touched func(image.Point, terrain.Range)) {
	if e.chunks == nil {
		e.chunks, e.heights = map[image.Point]*terrain.Heightmap{}, part.Range()
	}
	e.heights = e.heights.Union(part.Range())
	const side = terrain.ChunkCells
	for row := max(samples.Min.Y-1, 0) / side; row*side < min(samples.Max.Y, m.Rows-1); row++ {
		for col := max(samples.Min.X-1, 0) / side; col*side < min(samples.Max.X, m.Cols-1); col++ {
			at := image.Pt(col, row)
			own := image.Rect(col*side, row*side, min((col+1)*side+1, m.Cols), min((row+1)*side+1, m.Rows))
			if e.chunks[at] == nil {
				e.chunks[at] = m.Part(own.Min.X, own.Min.Y, own.Dx(), own.Dy())
			}
			chunk, both := e.chunks[at], own.Intersect(samples)
			for z := both.Min.Y; z < both.Max.Y; z++ {
				from := part.Row(z - samples.Min.Y)[both.Min.X-samples.Min.X:]
				copy(chunk.Row(z - own.Min.Y)[both.Min.X-own.Min.X:], from)
			}
			touched(at, chunk.Range())
		}
	}
}

// Patch replaces the heights of a part of the land, whose first sample is at the given one, in time that does not
// depend on the size of the map. The part must reach two samples past all that changes, or to the map's edge.
//
// The land must have Edits. Its shadows, water and objects stay as they were until it is replaced.
func (r *Renderer) Patch(at image.Point, part *terrain.Heightmap) error {
	if r.landErr != nil {
		return r.landErr
	}
	var relief terrain.Relief
	if err := relief.Measure(context.Background(), part); err != nil {
		return err
	}
	g, m := &r.ground, r.land.Map
	r.land.Edits.insets = nil
	if !r.land.Edits.any() {
		g.tree.levels[0].ranges = slices.Clone(g.tree.levels[0].ranges) // they were the Relief's
	}
	samples := image.Rect(0, 0, part.Cols, part.Rows).Add(at)
	r.land.Edits.lay(m, part, samples, g.tree.widen)
	g.heights.setPart(formatHeight, 0, samples, part.Cols, gl.Ptr(part.Heights))

	// The normals on the part's border lack a neighbour, unless that is the map's border too.
	sound := samples.Inset(1)
	if samples.Min.X == 0 {
		sound.Min.X = 0
	}
	if samples.Min.Y == 0 {
		sound.Min.Y = 0
	}
	if samples.Max.X == m.Cols {
		sound.Max.X = m.Cols
	}
	if samples.Max.Y == m.Rows {
		sound.Max.Y = m.Rows
	}
	g.patchNormals(relief.Normals[(sound.Min.Y-at.Y)*part.Cols+sound.Min.X-at.X:], part.Cols, sound)
	return Error()
}

// PatchTint is Patch for the Tint, given a part's weights from 0 to 1. It does nothing to land that has no Tint.
func (r *Renderer) PatchTint(at image.Point, weights *terrain.Raster) error {
	if r.land.Tint == nil {
		return r.landErr
	}
	r.land.Edits.tinted = true
	last, cells := r.ground.tint.size.Sub(image.Pt(1, 1)), image.Pt(r.land.Map.Cols-1, r.land.Map.Rows-1)
	// firstTexel returns the first that shows a sample, or one after it.
	firstTexel := func(sample image.Point) image.Point {
		return image.Pt((sample.X*last.X+cells.X-1)/cells.X, (sample.Y*last.Y+cells.Y-1)/cells.Y)
	}
	texels := image.Rectangle{firstTexel(at), firstTexel(at.Add(image.Pt(weights.Cols, weights.Rows)))}
	texels = texels.Intersect(image.Rectangle{Max: r.ground.tint.size})
	if texels.Empty() {
		return nil
	}
	part := image.NewAlpha(texels)
	for y := texels.Min.Y; y < texels.Max.Y; y++ {
		for x := texels.Min.X; x < texels.Max.X; x++ {
			weight := weights.At(x*cells.X/last.X-at.X, y*cells.Y/last.Y-at.Y)
			part.Pix[part.PixOffset(x, y)] = uint8(weight*math.MaxUint8 + 0.5)
		}
	}
	r.ground.tint.setPart(formatR8, 0, texels, part.Stride, gl.Ptr(part.Pix))
	return Error()
}

// widen makes the squares that hold a chunk hold a range of heights too.
func (q *quadtree) widen(chunk image.Point, heights terrain.Range) {
	for level, grid := range q.levels {
		r := &grid.ranges[chunk.Y>>level*grid.cols+chunk.X>>level]
		*r = r.Union(heights)
	}
}

// patchNormals uploads the normals of some samples, whose rows start stride apart. OpenGL can only make
// all of a texture's mipmaps, so the texels of those whose middles lie among the samples are made here.
func (g *ground) patchNormals(normals [][2]int16, stride int, samples image.Rectangle) {
	g.normals.setPart(formatNormal, 0, samples, stride, unsafe.Pointer(&normals[0]))
	full := g.normals.size
	var means [][2]int16
	for level := 1; max(full.X, full.Y)>>level > 0; level++ {
		size := image.Pt(max(full.X>>level, 1), max(full.Y>>level, 1))
		nearest := func(sample image.Point) image.Point {
			return image.Pt((sample.X*size.X+full.X/2)/full.X, (sample.Y*size.Y+full.Y/2)/full.Y)
		}
		texels := image.Rectangle{nearest(samples.Min), nearest(samples.Max)}
		if texels.Empty() {
			continue
		}
		means = means[:0]
		for y := texels.Min.Y; y < texels.Max.Y; y++ {
			for x := texels.Min.X; x < texels.Max.X; x++ {
				// The mean of four samples, one in each quarter of the texel, is near enough.
				var east, south int
				for quarter := range 4 {
					col := (4*x+1+quarter&1*2)*full.X/(4*size.X) - samples.Min.X
					row := (4*y+1+quarter&2)*full.Y/(4*size.Y) - samples.Min.Y
					normal := normals[min(max(row, 0), samples.Dy()-1)*stride+min(max(col, 0), samples.Dx()-1)]
					east += int(normal[0])
					south += int(normal[1])
				}
				means = append(means, [2]int16{int16(east / 4), int16(south / 4)})
			}
		}
		g.normals.setPart(formatNormal, level, texels, texels.Dx(), unsafe.Pointer(&means[0]))
	}
}

// setPart replaces some texels of one level, from rows that start stride texels apart.
// It leaves the version alone, so that nothing is baked anew.
func (t *Texture) setPart(format texelFormat, level int, part image.Rectangle, stride int, texels unsafe.Pointer) {
	t.bind(scratchUnit)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(stride))
	defer gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	gl.TexSubImage2D(gl.TEXTURE_2D, int32(level), int32(part.Min.X), int32(part.Min.Y),
		int32(part.Dx()), int32(part.Dy()), format.channels, format.dataType, texels)
}
