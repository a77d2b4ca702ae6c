package mesh

import (
	"context"
	"image"
	"math"

	"terrainview/internal/parallel"
	"terrainview/terrain"
)

// A Window is some samples of a heightmap, which may itself be a part of a larger map.
type Window struct {
	Map *terrain.Heightmap
	// Samples are those of Map that the window has. Their normals come from the samples around them too.
	Samples image.Rectangle
	// Origin is the column and row of Map's first sample in the whole map.
	Origin image.Point
}

// Position returns where a sample of the window, counted from its corner, lies in the whole map.
func (w Window) Position(x, z int) [3]float32 {
	at := w.Samples.Min.Add(image.Pt(x, z))
	whole := at.Add(w.Origin)
	return [3]float32{
		float32(float64(whole.X) * w.Map.SpacingX), w.Map.At(at.X, at.Y), float32(float64(whole.Y) * w.Map.SpacingZ),
	}
}

// Normal returns the normal at a sample of the window, counted from its corner.
func (w Window) Normal(x, z int) [3]float32 {
	return w.Map.Normal(w.Samples.Min.X+x, w.Samples.Min.Y+z)
}

// Nearest is the reverse of Position.
func (w Window) Nearest(position [3]float32) image.Point {
	x, z := math.Round(float64(position[0])/w.Map.SpacingX), math.Round(float64(position[2])/w.Map.SpacingZ)
	return image.Pt(int(x), int(z)).Sub(w.Origin).Sub(w.Samples.Min)
}

// Tangent returns the unit vector that runs east along land with a normal.
func Tangent(normal [3]float32) [3]float32 {
	if normal[0] == 0 && normal[1] == 0 {
		return [3]float32{1, 0, 0}
	}
	return unitOrUp(float64(normal[1]), float64(-normal[0]), 0)
}

// BakeNormals returns a normal map that gives a mesh of a window's samples the shading of them all. It has
// three bytes for each sample, row by row: the parts of its normal along the mesh's [Tangent], along the mesh
// to the north, and along the mesh's normal, each from -1 at 0 to 1 at 255.
func (mesh *Mesh) BakeNormals(ctx context.Context, w Window) ([]byte, error) {
	const bandRows = 32
	size := w.Samples.Size()
	bands := make([][]uint32, (size.Y+bandRows-1)/bandRows)
	for i := range mesh.Triangles {
		box := mesh.shade(i, w).box()
		for band := box.Min.Y / bandRows; band*bandRows < box.Max.Y; band++ {
			bands[band] = append(bands[band], uint32(i))
		}
	}
	pixels := make([]byte, 3*size.X*size.Y)
	err := parallel.For(ctx, len(bands), 1, func(band, _ int) {
		rows := image.Rect(0, band*bandRows, size.X, min((band+1)*bandRows, size.Y))
		// Filtering reaches past the mesh's border.
		for i := rows.Min.Y * size.X; i < rows.Max.Y*size.X; i++ {
			*(*[3]byte)(pixels[3*i:]) = [3]byte{128, 128, 255}
		}
		for _, i := range bands[band] {
			mesh.shade(int(i), w).bake(pixels, w, rows)
		}
	})
	return pixels, err
}

// A shadedFace is a triangle whose corners are samples.
type shadedFace struct {
	corners [3]image.Point
	normals [3][3]float32
}

func (mesh *Mesh) shade(triangle int, w Window) (f shadedFace) {
	for i, vertex := range mesh.Triangles[triangle] {
		f.corners[i] = w.Nearest(mesh.Positions[vertex])
		f.normals[i] = mesh.Normals[vertex]
	}
	return f
}

// box returns the samples around the face.
func (f shadedFace) box() image.Rectangle {
	a, b, c := f.corners[0], f.corners[1], f.corners[2]
	return image.Rect(min(a.X, b.X, c.X), min(a.Y, b.Y, c.Y), max(a.X, b.X, c.X)+1, max(a.Y, b.Y, c.Y)+1)
}

// weight returns how much a corner counts at a sample. It is below 0 beyond the opposite side.
func (f shadedFace) weight(corner, x, z int) int {
	from, to := f.corners[(corner+1)%3], f.corners[(corner+2)%3]
	return (to.Y-from.Y)*(x-from.X) - (to.X-from.X)*(z-from.Y)
}

// span returns the face's samples in row z, from first up to end, which start as bounds on them.
func (f shadedFace) span(z, first, end int) (int, int) {
	for corner := range f.corners {
		start := f.weight(corner, first, z)
		switch rise := f.weight(corner, first+1, z) - start; {
		case start < 0 && rise <= 0:
			return 0, 0
		case start < 0:
			first += (rise - 1 - start) / rise
		case rise < 0:
			end = min(end, first+start/-rise+1)
		}
	}
	return first, end
}

// bake sets the pixels of the face's samples that are within some rows.
func (f shadedFace) bake(pixels []byte, w Window, rows image.Rectangle) {
	tangents := [3][3]float32{Tangent(f.normals[0]), Tangent(f.normals[1]), Tangent(f.normals[2])}
	box := f.box().Intersect(rows)
	for z := box.Min.Y; z < box.Max.Y; z++ {
		first, end := f.span(z, box.Min.X, box.Max.X)
		for x := first; x < end; x++ {
			weights := [3]float32{float32(f.weight(0, x, z)), float32(f.weight(1, x, z)), float32(f.weight(2, x, z))}
			pixel := pixels[3*(z*rows.Dx()+x):]
			for i, part := range inFrame(w.Normal(x, z), blend(&tangents, weights), blend(&f.normals, weights)) {
				pixel[i] = byte(float32(part*127.5) + 128)
			}
		}
	}
}

func dot(a, b [3]float32) float32 {
	return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2])
}

// blend returns the unit vector along the weighted sum of three.
func blend(v *[3][3]float32, weights [3]float32) [3]float32 {
	along := func(axis int) float64 { return float64(dot(weights, [3]float32{v[0][axis], v[1][axis], v[2][axis]})) }
	return unitOrUp(along(0), along(1), along(2))
}

// inFrame returns the unit mix of t, n×t and n that points along v. Blending leaves t and n not quite square.
func inFrame(v, t, n [3]float32) [3]float32 {
	across := [3]float32{
		float32(n[1]*t[2]) - float32(n[2]*t[1]),
		float32(n[2]*t[0]) - float32(n[0]*t[2]),
		float32(n[0]*t[1]) - float32(n[1]*t[0]),
	}
	skew, onT, onN := dot(t, n), dot(v, t), dot(v, n)
	return unitOrUp(float64(onT-float32(skew*onN)), float64(dot(v, across)), float64(onN-float32(skew*onT)))
}
