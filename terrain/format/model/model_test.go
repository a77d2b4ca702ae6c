package model

import (
	"bytes"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"terrainview/internal/stream"
	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/internal/testland"
	"terrainview/terrain/mesh"
)

func paintedMesh(t testing.TB, m *terrain.Heightmap) *mesh.Mesh {
	model, err := mesh.Grid(t.Context(), m)
	testtool.Must(t, err)
	testtool.Must(t, model.Paint(t.Context(), m, func(x, z int) [3]uint8 { return [3]uint8{uint8(x), uint8(z), 128} }))
	return model
}

// scene puts water and three trees on the land. The trees reach x = 1008 and z = -504.
func scene(t testing.TB, land *mesh.Mesh) []Object {
	water, err := mesh.Grid(t.Context(), testland.Grid(2, 1, 1, 1, 1))
	testtool.Must(t, err)
	tree := paintedMesh(t, testland.Grid(2, 0, 1, 2, 3))
	return []Object{
		{Name: "Terrain", Mesh: land},
		{Name: "Water", Mesh: water, Color: [3]uint8{0, 128, 255}, Transparency: 0.25, Gloss: 0.9},
		{Name: "Trees", Mesh: tree, Copies: []Placement{
			{Scale: 1},
			{Position: [3]float32{1000, 0, 0}, Scale: 8},
			{Position: [3]float32{0, 0, -500}, Yaw: 2.5 * math.Pi, Scale: 4},
		}},
		{Name: "No trees", Mesh: tree, Copies: []Placement{}},
		{Name: "Nothing", Mesh: &mesh.Mesh{}},
	}
}

// wantNumbers checks the numbers that follow a label in a program's report.
func wantNumbers(t *testing.T, report, label string, want ...float64) {
	t.Helper()
	_, after, _ := strings.Cut(report, label)
	found := regexp.MustCompile(`-?[\d.]+`).FindAllString(after, len(want))
	if len(found) < len(want) {
		t.Fatalf("no %q in\n%s", label, report)
	}
	for i, text := range found {
		if got, err := strconv.ParseFloat(text, 64); err != nil || math.Abs(got-want[i]) > 1e-3 {
			t.Errorf("%s %v, want %v", label, found, want)
		}
	}
}

func TestKhronosValidatesOurGLB(t *testing.T) {
	f := testtool.NewFolder(t)
	solid, err := mesh.Adaptive(t.Context(), testland.Knolls(90, 70), 2)
	testtool.Must(t, err)
	testtool.Must(t, solid.Solidify(1))
	objects := append(scene(t, paintedMesh(t, testland.Knolls(300, 250))), Object{Name: "Solid", Mesh: solid})
	f.Write("a.glb", func(w io.Writer) error { return WriteGLB(w, objects) })
	f.CheckGLB("a.glb", 2*299*249+4+len(solid.Triangles))
}

func TestAssimpReadsOurMeshes(t *testing.T) {
	f, m := testtool.NewFolder(t), testland.Knolls(31, 21)
	model, span := paintedMesh(t, m), m.Range()
	f.Write("a.obj", func(w io.Writer) error { return WriteOBJ(w, model) })
	f.Write("a.glb", func(w io.Writer) error { return WriteGLB(w, scene(t, model)) })

	// As PLY, a vertex is its position, its normal and its colour.
	f.Run("assimp", "export", "a.obj", "obj.ply")
	obj := string(f.Load("obj.ply"))
	wantNumbers(t, obj, "element face", 1200)
	normal := m.Normal(30, 20)
	height := strconv.FormatFloat(float64(m.At(30, 20)), 'g', 9, 32)
	wantNumbers(t, obj, "\n75 "+height, 80, float64(normal[0]), float64(normal[1]), float64(normal[2]), 30, 20, 128)

	f.Run("assimp", "export", "a.glb", "glb.ply", "-ptv")
	report := f.Run("assimp", "info", "glb.ply", "-r")
	wantNumbers(t, report, "Faces:", 1200+2+3*2)
	wantNumbers(t, report, "Minimum point", 0, 0, -504)
	wantNumbers(t, report, "Maximum point", 1008, float64(span.Max), 80)
}

func TestGLBColoursAreLinear(t *testing.T) {
	var file bytes.Buffer
	testtool.Must(t, WriteGLB(&file, scene(t, paintedMesh(t, testland.Knolls(2, 2)))))
	wantNumbers(t, file.String(), `"Water","pbrMetallicRoughness":{"baseColorFactor"`, 0, 0.2159, 1, 0.75)
	if want := stream.AppendLittle(nil, []uint16{20, 20, 14146, 65535}); !bytes.Contains(file.Bytes(), want) {
		t.Error("the colour 1,1,128 is not in the file as linear light")
	}
}

func TestAdmeshFindsNothingToRepair(t *testing.T) {
	f, m := testtool.NewFolder(t), testland.Knolls(60, 41)
	adaptive, err := mesh.Adaptive(t.Context(), m, 3)
	testtool.Must(t, err)
	for _, model := range []*mesh.Mesh{paintedMesh(t, m), adaptive} {
		low, high := model.Bounds()
		testtool.Must(t, model.Solidify(10))
		f.Write("a.stl", func(w io.Writer) error { return WriteSTL(w, model) })
		report := f.Run("admesh", "a.stl")
		wantNumbers(t, report, "Number of facets", float64(len(model.Triangles)), float64(len(model.Triangles)))
		wantNumbers(t, report, "Number of parts", 1)
		wantNumbers(t, report, "Min Y", -160, 0)
		wantNumbers(t, report, "Min Z", float64(low[1]-10), float64(high[1]))
		for _, fault := range []string{
			"Total disconnected facets", "Degenerate facets", "Edges fixed",
			"Facets reversed", "Backwards edges", "Normals fixed",
		} {
			wantNumbers(t, report, fault, 0)
		}
	}
}

func TestOversizedMeshesAreRefused(t *testing.T) {
	for _, extension := range []string{".glb", ".obj", ".STL"} {
		testtool.Must(t, CheckSize(extension, mesh.GridSize(4097, 4097)))
		largest := mesh.GridSize(terrain.MaxSide, terrain.MaxSide)
		testtool.WantError(t, CheckSize(extension, largest), "the most is 4 GiB")
	}
	testtool.WantError(t, CheckSize(".fbx", mesh.Size{}), "not a mesh format")
	testtool.WantError(t, WriteGLB(io.Discard, nil), "no triangles")
	crowd := Object{Copies: make([]Placement, MaxCopies+1)}
	testtool.WantError(t, WriteGLB(io.Discard, []Object{crowd}), "at most 1048576 copies")
}

// allWriters write a mesh of m in each format.
func allWriters(t testing.TB, m *terrain.Heightmap) testtool.Writers {
	land := paintedMesh(t, m)
	return testtool.Writers{
		".obj": func(w io.Writer) error { return WriteOBJ(w, land) },
		".stl": func(w io.Writer) error { return WriteSTL(w, land) },
		".glb": func(w io.Writer) error { return WriteGLB(w, scene(t, land)) },
	}
}

func TestWritersStopAtTheFirstError(t *testing.T) {
	writers := allWriters(t, testland.Knolls(700, 600))
	writers.CheckFailure(t, 1)
	writers.CheckFailure(t, 3)
}

func TestPinnedFiles(t *testing.T) {
	const want = ".glb 5a2d9e8b .obj 79c56af9 .stl baa31520"
	allWriters(t, testland.Knolls(400, 340)).CheckPinned(t, want)
}

func BenchmarkWrite(b *testing.B) { allWriters(b, testland.Knolls(2049, 2049)).Benchmark(b) }
