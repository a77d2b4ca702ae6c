package render

import (
	"context"
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"terrainview/terrain"
)

const (
	// InsetSide is the most samples along a side of an inset. inset.glsl has this and the next too.
	InsetSide = 961
	// InsetFeather is how many samples from its edge an inset hides all that is under it.
	InsetFeather = 96
	// MaxInsets is how many insets can be shown at once. Each takes 8 bytes a sample, here and on the graphics card.
	MaxInsets = 12
)

// An Inset is a part of the same land at a finer resolution, to lay over a Land's Map. It is never changed.
type Inset struct {
	// Level is how many times the Map's cells have been halved, from 1 on.
	Level int
	// Region is the part that Map holds, of a whole map with so many Cells east and south.
	Region terrain.Region
	Cells  image.Point
	Map    *terrain.Heightmap
	relief terrain.Relief
}

// NewInset returns the inset that has m as a region of a finer whole. It needs no OpenGL context.
func NewInset(ctx context.Context, level int, m *terrain.Heightmap, region, whole terrain.Region) (*Inset, error) {
	if max(m.Cols, m.Rows) > InsetSide {
		return nil, fmt.Errorf("an inset has at most %d samples a side, not %d×%d", InsetSide, m.Cols, m.Rows)
	}
	inset := &Inset{Level: level, Region: region, Cells: image.Pt(whole.Cols-1, whole.Rows-1), Map: m}
	return inset, inset.relief.Measure(ctx, m)
}

// place returns the column and row of its Map at metres from the whole map's corner.
func (in *Inset) place(x, z float64) (col, row float64) {
	return x/in.Map.SpacingX - float64(in.Region.X), z/in.Map.SpacingZ - float64(in.Region.Z)
}

// cover returns how much of what is under it the inset hides at a place, from 0 to 1. inset.glsl does the same.
func (in *Inset) cover(x, z float64) float64 {
	cover := 1.0
	feather := func(place float64, first, count, cells int) {
		if first > 0 {
			cover = min(cover, place/InsetFeather)
		}
		if first+count-1 < cells {
			cover = min(cover, (float64(count-1)-place)/InsetFeather)
		}
	}
	col, row := in.place(x, z)
	feather(col, in.Region.X, in.Region.Cols, in.Cells.X)
	feather(row, in.Region.Z, in.Region.Rows, in.Cells.Y)
	return max(cover, 0)
}

// widen returns a range that also holds the inset's heights between two corners, given in metres.
func (in *Inset) widen(heights terrain.Range, from, to mgl64.Vec2) terrain.Range {
	const mostChunks = 64 // past which the range of them all will do
	west, north := in.place(from.Elem())
	east, south := in.place(to.Elem())
	if east < 0 || south < 0 {
		return heights
	}
	first := image.Pt(int(west), int(north)).Div(terrain.ChunkCells)
	last := image.Pt(int(east), int(south)).Div(terrain.ChunkCells)
	chunks := image.Rect(first.X, first.Y, last.X+1, last.Y+1)
	chunks = chunks.Intersect(image.Rect(0, 0, in.relief.ChunkCols, in.relief.ChunkRows))
	if chunks.Dx()*chunks.Dy() > mostChunks {
		return heights.Union(in.relief.Range)
	}
	for row := chunks.Min.Y; row < chunks.Max.Y; row++ {
		for _, chunk := range in.relief.Chunks[row*in.relief.ChunkCols:][chunks.Min.X:chunks.Max.X] {
			heights = heights.Union(chunk)
		}
	}
	return heights
}

// A ShownInset is an inset that may be fading in or out.
type ShownInset struct {
	*Inset
	// Opacity is from 0 to 1.
	Opacity float64
}

// insets returns those that lie over the land, from the top one down.
func (l *Land) insets() []ShownInset {
	if l.Edits == nil {
		return nil
	}
	return l.Edits.insets
}

// finestLevel returns the Level of the top inset, or 0.
func (l *Land) finestLevel() int {
	if insets := l.insets(); len(insets) > 0 {
		return insets[0].Level
	}
	return 0
}

// refined returns the true height at a place, given that of the Map.
func (l *Land) refined(x, z, coarse float64) float64 {
	height, uncovered := 0.0, 1.0
	for _, in := range l.insets() {
		if share := uncovered * in.Opacity * in.cover(x, z); share > 0 {
			col, row := in.place(x, z)
			height += share * in.Map.Surface(col*in.Map.SpacingX, row*in.Map.SpacingZ)
			uncovered -= share
		}
	}
	return height + uncovered*coarse
}

// SetInsets lays at most MaxInsets over the land, in place of any others. They are listed from the top one down,
// and none may be finer than one over it. It does nothing to land with no Edits. A Patch takes them away.
func (r *Renderer) SetInsets(insets []ShownInset) error {
	if r.land.Edits == nil {
		return nil
	}
	if len(insets) > MaxInsets {
		return fmt.Errorf("at most %d insets can be shown, not %d", MaxInsets, len(insets))
	}
	r.land.Edits.insets = slices.Clone(insets)
	r.ground.insets.upload(insets)
	if len(insets) == 0 {
		return nil
	}
	err := Error()
	if err != nil {
		r.land.Edits.insets = nil
		r.ground.insets.delete()
	}
	return err
}

// insetLayers are the insets on the graphics card, which has no memory for them until the first.
type insetLayers struct {
	heights, normals uint32
	held             [MaxInsets]*Inset
	// lists is what was last written to each insetList.
	lists [2][MaxInsets + 1]insetEntry
}

// An insetList is a row after the heights of the first layer. It has an entry for each inset, and then a zero one.
type insetList int

const (
	drawnInsets insetList = iota
	shadingInsets
)

// An insetEntry is what inset.glsl knows of an inset.
type insetEntry struct {
	cells, first   [2]float32
	opacity, layer float32
}

func (l *insetLayers) upload(insets []ShownInset) {
	for layer, held := range l.held {
		if !slices.ContainsFunc(insets, func(in ShownInset) bool { return in.Inset == held }) {
			l.held[layer] = nil
		}
	}
	if len(insets) == 0 {
		return
	}
	if l.heights == 0 {
		l.heights = newLayers(formatHeight)
		l.normals = newLayers(formatNormal)
	}
	for _, in := range insets {
		if slices.Contains(l.held[:], in.Inset) {
			continue
		}
		layer := slices.Index(l.held[:], nil)
		l.held[layer] = in.Inset
		samples := image.Rect(0, 0, in.Map.Cols, in.Map.Rows)
		setLayer(l.heights, formatHeight, layer, samples, gl.Ptr(in.Map.Heights))
		setLayer(l.normals, formatNormal, layer, samples, unsafe.Pointer(&in.relief.Normals[0]))
	}
	l.list(drawnInsets, insets)
}

// list tells the shaders of some insets, which must have been uploaded.
func (l *insetLayers) list(list insetList, insets []ShownInset) {
	var entries [MaxInsets + 1]insetEntry
	for i, in := range insets {
		entries[i] = insetEntry{
			cells:   [2]float32{float32(in.Cells.X), float32(in.Cells.Y)},
			first:   [2]float32{float32(in.Region.X), float32(in.Region.Z)},
			opacity: float32(in.Opacity),
			layer:   float32(slices.Index(l.held[:], in.Inset)),
		}
	}
	if entries != l.lists[list] {
		l.lists[list] = entries
		row := image.Rect(0, 0, int(unsafe.Sizeof(entries)/4), 1).Add(image.Pt(0, InsetSide+int(list)))
		setLayer(l.heights, formatHeight, 0, row, unsafe.Pointer(&entries))
	}
}

func (l *insetLayers) bind() {
	bindLayers(l.heights, insetHeightsUnit)
	bindLayers(l.normals, insetNormalsUnit)
}

func (l *insetLayers) delete() {
	gl.DeleteTextures(1, &l.heights)
	gl.DeleteTextures(1, &l.normals)
	*l = insetLayers{}
}

// newLayers returns an array texture with room for all the insets and their lists.
func newLayers(format texelFormat) (texture uint32) {
	gl.GenTextures(1, &texture)
	bindLayers(texture, scratchUnit)
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, format.stored, InsetSide, InsetSide+2, MaxInsets, 0,
		format.channels, format.dataType, nil)
	setSampling(gl.TEXTURE_2D_ARRAY, false, false)
	return texture
}

func setLayer(texture uint32, format texelFormat, layer int, part image.Rectangle, texels unsafe.Pointer) {
	bindLayers(texture, scratchUnit)
	gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, int32(part.Min.X), int32(part.Min.Y), int32(layer),
		int32(part.Dx()), int32(part.Dy()), 1, format.channels, format.dataType, texels)
}

func bindLayers(texture, unit uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, texture)
}
