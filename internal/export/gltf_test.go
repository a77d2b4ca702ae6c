package export

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"terrainview/internal/testtool"
	"terrainview/terrain/mesh"
	"terrainview/terrain/scatter"
	"terrainview/terrain/world"
)

// exportedScene exports a .glb with some settings of its scene, and reads it.
func exportedScene(t *testing.T, recipe world.Recipe, r Request) scene {
	t.Helper()
	r.Output = filepath.Join(t.TempDir(), "a.glb")
	must(t, tryExport(t, recipe, r))
	return readGLB(t, r.Output)
}

// attributeOf returns an attribute of the land, or with no name, its indices.
func attributeOf[T any](t *testing.T, s scene, name string) []T {
	t.Helper()
	land := s.Meshes[0].Primitives[0]
	index, found := land.Attributes[name]
	if name == "" {
		index = land.Indices
	} else if !found {
		return nil
	}
	values := make([]T, s.Accessors[index].Count)
	_, err := binary.Decode(s.view(s.Accessors[index].BufferView), binary.LittleEndian, values)
	must(t, err)
	return values
}

func (s scene) view(index int) []byte { return s.data[s.BufferViews[index].ByteOffset:] }

func (s scene) texture(t *testing.T, name string) image.Image {
	t.Helper()
	for _, picture := range s.Images {
		if picture.Name == name {
			img, err := png.Decode(bytes.NewReader(s.view(picture.BufferView)))
			must(t, err)
			return img
		}
	}
	t.Fatalf("the scene has no %s texture", name)
	return nil
}

func TestKhronosValidatesOurScenes(t *testing.T) {
	for _, r := range []Request{{}, {MaxError: new(1.0)}, {VertexColors: true, TreeNodes: true}} {
		f := testtool.NewFolder(t)
		r.Output = filepath.Join(t.TempDir(), "a.glb")
		must(t, tryExport(t, recipeOf(t, alive+" erosion=0"), r))
		f.Write("a.glb", func(w io.Writer) error {
			_, err := w.Write(read(t, r.Output))
			return err
		})
		s, triangles := readGLB(t, r.Output), 0
		for _, m := range s.Meshes {
			triangles += s.Accessors[m.Primitives[0].Indices].Count / 3
		}
		f.CheckGLB("a.glb", triangles)
	}
}

func TestStreamedGridIsTheMeshWithTheGroundOnIt(t *testing.T) {
	recipe := recipeOf(t, oblong)
	m := build(t, recipe).Map
	want, err := mesh.Grid(t.Context(), m)
	must(t, err)
	s := exportedScene(t, recipe, Request{})
	var indices []uint32
	for _, triangle := range want.Triangles {
		indices = append(indices, triangle[:]...)
	}
	if !slices.Equal(attributeOf[point](t, s, "POSITION"), want.Positions) ||
		!slices.Equal(attributeOf[point](t, s, "NORMAL"), want.Normals) ||
		!slices.Equal(attributeOf[uint32](t, s, ""), indices) {
		t.Error("the file's grid is not the mesh")
	}
	if s.Nodes[0].Name != "terrain-col" || attributeOf[[4]uint16](t, s, "COLOR_0") != nil {
		t.Errorf("the land is %q, or its vertices tint its texture", s.Nodes[0].Name)
	}

	path, _ := exported(t, recipe, "a.png", "map=color")
	colors, baked, roughness := readPNG(t, path), s.texture(t, "color"), s.texture(t, "roughness").(*image.Gray)
	w, err := world.BuildPart(t.Context(), recipe, recipe.WithGround(world.Request{}), nil)
	must(t, err)
	ground, err := w.Ground(t.Context(), world.Region{})
	must(t, err)
	for i, uv := range attributeOf[[2]uint16](t, s, "TEXCOORD_0") {
		x, z := i%m.Cols, i/m.Cols
		size := baked.Bounds().Size()
		u, v := int(uv[0])*size.X/math.MaxUint16, int(uv[1])*size.Y/math.MaxUint16
		if baked.At(u, v) != colors.At(x, z) {
			t.Fatalf("sample %d,%d has another colour at %d,%d of the texture", x, z, u, v)
		}
		var blend float64
		for layer, material := range ground.Layers {
			var weight [1]byte
			ground.Weight(layer, x, z, weight[:])
			blend += float64(weight[0]) * float64(material.Roughness)
		}
		if got := roughness.GrayAt(u, v).Y; !near(float64(got), blend, 1) {
			t.Fatalf("sample %d,%d has the roughness %d, want %g", x, z, got, blend)
		}
	}
}

// TestLightMeshIsShadedAsTheWholeMap does what the specification has a renderer do, at each sample of a tile.
func TestLightMeshIsShadedAsTheWholeMap(t *testing.T) {
	recipe := recipeOf(t, oblong)
	m := build(t, recipe).Map
	path, _ := exported(t, recipe, "a.glb", "max-error=4 split=2")
	s := readGLB(t, tilePath(path, 1, 1))
	positions, normals := attributeOf[mgl32.Vec3](t, s, "POSITION"), attributeOf[mgl32.Vec3](t, s, "NORMAL")
	tangents, uvs := attributeOf[mgl32.Vec4](t, s, "TANGENT"), attributeOf[[2]uint16](t, s, "TEXCOORD_0")
	baked, region := s.texture(t, "normal"), tiling{m.Cols, m.Rows, 2}.region(3)
	size, seen := baked.Bounds().Size(), map[int]bool{}
	for corners := range slices.Chunk(attributeOf[uint32](t, s, ""), 3) {
		var places mgl32.Mat3
		for i, vertex := range corners {
			places.SetCol(i, mgl32.Vec3{positions[vertex][0], positions[vertex][2], 1})
		}
		for i := range region.Cols * region.Rows {
			x, z := region.X+i%region.Cols, region.Z+i/region.Cols
			at := mgl32.Vec3{float32(float64(x) * m.SpacingX), float32(float64(z) * m.SpacingZ), 1}
			weights := places.Inv().Mul3x1(at)
			if slices.Min(weights[:]) < -1e-3 {
				continue
			}
			var n mgl32.Vec3
			var tangent mgl32.Vec4
			var uv mgl32.Vec2
			for k, vertex := range corners {
				n = n.Add(normals[vertex].Mul(weights[k]))
				tangent = tangent.Add(tangents[vertex].Mul(weights[k]))
				uv = uv.Add(mgl32.Vec2{float32(uvs[vertex][0]), float32(uvs[vertex][1])}.Mul(weights[k] / 65535))
			}
			n = n.Normalize()
			east := tangent.Vec3().Normalize()
			pixel := baked.At(int(uv[0]*float32(size.X)), int(uv[1]*float32(size.Y))).(color.RGBA)
			local := mgl32.Vec3{float32(pixel.R) - 127.5, float32(pixel.G) - 127.5, float32(pixel.B) - 127.5}
			got := mgl32.Mat3FromCols(east, n.Cross(east).Mul(tangent[3]), n).Mul3x1(local).Normalize()
			if got.Sub(m.Normal(x, z)).Len() > 0.012 {
				t.Fatalf("sample %d,%d is shaded by %v, want %v", x, z, got, m.Normal(x, z))
			}
			seen[i] = true
		}
	}
	if samples := region.Cols * region.Rows; len(seen) != samples || len(positions) > samples/3 {
		t.Errorf("%d vertices cover %d of %d samples", len(positions), len(seen), samples)
	}
}

func TestTreesAreOneNodeForEachKind(t *testing.T) {
	recipe := recipeOf(t, alive+" erosion=0")
	w, s := build(t, recipe), exportedScene(t, recipe, Request{})
	if len(w.Trees) < 20 || len(s.Nodes) > len(s.Meshes)+len(w.Spawns) {
		t.Fatalf("%d trees gave %d nodes", len(w.Trees), len(s.Nodes))
	}
	left := map[scatter.Kind][]point{}
	for _, kind := range scatter.Kinds() {
		left[kind] = s.vectors(t, kind.String(), "POSITION")
	}
	for _, tree := range w.Trees {
		turn, shape := mgl32.Rotate3DY(tree.Rotation), tree.Kind.Model().Positions
		for i, vertex := range shape {
			want := turn.Mul3x1(vertex).Mul(tree.Height).Add(mgl32.Vec3{tree.X, tree.Y, tree.Z})
			if got := left[tree.Kind][i]; want.Sub(got).Len() > 1e-3 {
				t.Fatalf("%+v has a vertex at %v, want %v", tree, got, want)
			}
		}
		left[tree.Kind] = left[tree.Kind][len(shape):]
	}
}

func BenchmarkFullScene(b *testing.B) {
	recipe := recipeOf(b, "resolution=2049")
	w, err := world.BuildPart(b.Context(), recipe, recipe.WithGround(world.Request{}), nil)
	must(b, err)
	whole := tiling{w.Map.Cols, w.Map.Rows, 1}
	p := &piece{world: w, region: w.Region, tiling: whole, heights: w.Map, land: newLand(w, whole)}
	for b.Loop() {
		must(b, glb.write(b.Context(), io.Discard, p, Request{}))
	}
}
