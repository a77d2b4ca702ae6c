package export

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type point = [3]float32

// A scene is what the tests read of a .glb.
type scene struct {
	Nodes []struct {
		Name        string
		Mesh        *int
		Translation *point
	}
	Meshes []struct {
		Name       string
		Primitives [1]struct {
			Attributes map[string]int
			Indices    int
		}
	}
	Accessors   []struct{ BufferView, Count int }
	BufferViews []struct{ ByteOffset int }
	Images      []struct {
		Name       string
		BufferView int
	}
	data []byte
}

func readGLB(t *testing.T, path string) (s scene) {
	t.Helper()
	file := read(t, path)
	end := 20 + binary.LittleEndian.Uint32(file[12:])
	must(t, json.Unmarshal(file[20:end], &s))
	s.data = file[end+8:]
	return s
}

// vectors returns an attribute of the named mesh, or nil if there is no such mesh.
func (s scene) vectors(t *testing.T, name, attribute string) (vectors []point) {
	for _, mesh := range s.Meshes {
		if accessor := s.Accessors[mesh.Primitives[0].Attributes[attribute]]; mesh.Name == name {
			vectors = make([]point, accessor.Count)
			_, err := binary.Decode(
				s.data[s.BufferViews[accessor.BufferView].ByteOffset:],
				binary.LittleEndian,
				vectors,
			)
			must(t, err)
		}
	}
	return vectors
}

// tally adds each placed object, and the triangles of fresh water, to counts.
func (s scene) tally(counts map[string]int) {
	for _, node := range s.Nodes {
		if node.Translation != nil {
			counts[fmt.Sprint(s.Meshes[*node.Mesh].Name, *node.Translation)]++
		}
	}
	for _, mesh := range s.Meshes {
		if mesh.Name == "lakes" || mesh.Name == "rivers" || mesh.Name == "roads" {
			counts[mesh.Name] += s.Accessors[mesh.Primitives[0].Indices].Count / 3
		}
	}
}

// readSTL returns the triangles, turned back to Y up.
func readSTL(t *testing.T, path string) (triangles [][3]point) {
	for record := range slices.Chunk(read(t, path)[84:], 50) {
		var corners [3]point
		_, err := binary.Decode(record[12:], binary.LittleEndian, &corners)
		must(t, err)
		for i, c := range corners {
			corners[i] = point{c[0], c[2], -c[1]}
		}
		triangles = append(triangles, corners)
	}
	return triangles
}

func vertices(t *testing.T, path string) (all []point) {
	switch filepath.Ext(path) {
	case ".glb":
		return readGLB(t, path).vectors(t, "terrain", "POSITION")
	case ".stl":
		for _, triangle := range readSTL(t, path) {
			all = append(all, triangle[:]...)
		}
	case ".obj":
		for line := range strings.Lines(string(read(t, path))) {
			var v point
			if _, err := fmt.Sscanf(line, "v %f %f %f", &v[0], &v[1], &v[2]); err == nil {
				all = append(all, v)
			}
		}
	}
	return all
}

func byHeight(a, b point) int { return cmp.Compare(a[1], b[1]) }

func TestPeakIsInTheSamePlaceInEveryMesh(t *testing.T) {
	recipe := recipeOf(t, oblong)
	m := build(t, recipe).Map
	x, z := peakOf(m)
	want := point{float32(float64(x) * m.SpacingX), m.At(x, z), float32(float64(z) * m.SpacingZ)}
	for _, name := range []string{"a.glb", "a.obj", "a.stl"} {
		for _, settings := range []string{"", "max-error=0.01", "split=3"} {
			path, _ := exported(t, recipe, name, settings)
			var all []point
			for file := range contents(t, filepath.Dir(path)) {
				all = append(all, vertices(t, filepath.Join(filepath.Dir(path), file))...)
			}
			if got := slices.MaxFunc(all, byHeight); got != want {
				t.Errorf("%s %s has its peak at %v, want %v", name, settings, got, want)
			}
		}
	}
}

func TestMaxErrorThinsTheMesh(t *testing.T) {
	recipe := recipeOf(t, oblong)
	full, _ := exported(t, recipe, "a.glb", "")
	thin, _ := exported(t, recipe, "a.glb", "max-error=3")
	cols, rows := recipe.Size()
	if all, few := len(vertices(t, full)), len(vertices(t, thin)); all != cols*rows || few > all/2 {
		t.Errorf("got %d and %d vertices for %d samples", all, few, cols*rows)
	}
}

func TestSceneHasEverythingOnce(t *testing.T) {
	recipe := recipeOf(t, alive+" erosion=0")
	w := build(t, recipe)
	want := map[string]int{
		"rivers": len(w.Water.RiverMesh(w.Map).Triangles),
	}
	lakeArea := upwardArea(w.Water.LakeMesh(w.Map).Positions)
	for _, o := range slices.Concat(w.Trees, w.Spawns) {
		want[fmt.Sprint(o.Kind.String(), point{o.X, o.Y, o.Z})]++
	}
	for _, settings := range []string{"", "split=3"} {
		path, _ := exported(t, recipe, "a.glb", settings+" tree-nodes=true")
		got, seaCorners, gotLakeArea := map[string]int{}, 0, 0.0
		for file := range contents(t, filepath.Dir(path)) {
			s := readGLB(t, filepath.Join(filepath.Dir(path), file))
			s.tally(got)
			gotLakeArea += upwardArea(s.vectors(t, "lakes", "POSITION"))
			land := s.vectors(t, "terrain", "POSITION")
			first, last := land[0], land[len(land)-1]
			for _, node := range s.Nodes {
				if at := node.Translation; at != nil &&
					(at[0] < first[0] || at[0] > last[0] || at[2] < first[2] || at[2] > last[2]) {
					t.Fatalf("%s has an object at %v", file, *at)
				}
			}
			for _, corner := range s.vectors(t, "sea", "POSITION") {
				if seaCorners++; corner[1] != w.Levels.Sea {
					t.Errorf("the sea has a corner at %v", corner)
				}
			}
		}
		// Lakes are cut at the edges of tiles, which adds triangles but no area.
		delete(got, "lakes")
		if lakeArea == 0 || !near(gotLakeArea/lakeArea, 1, 1e-4) {
			t.Errorf("%q gave %g m² of lakes, want %g", settings, gotLakeArea, lakeArea)
		}
		if !maps.Equal(got, want) || seaCorners == 0 {
			t.Errorf("%q gave %d things and %d corners of sea, want %d", settings, len(got), seaCorners, len(want))
		}
	}
}

// upwardArea adds up level rectangles, of four corners each.
func upwardArea[P ~[3]float32](corners []P) (area float64) {
	for rectangle := range slices.Chunk(corners, 4) {
		first, opposite := rectangle[0], rectangle[2]
		area += math.Abs(float64((opposite[0] - first[0]) * (opposite[2] - first[2])))
	}
	return area
}

func TestAdaptiveTilesMeet(t *testing.T) {
	recipe := recipeOf(t, oblong)
	path, _ := exported(t, recipe, "a.glb", "split=2 max-error=1.5")
	spacing, _ := recipe.Spacing()
	seam := float32(24 * spacing)
	var sides [2]map[point]point
	for i := range sides {
		s := readGLB(t, tilePath(path, i, 0))
		sides[i] = map[point]point{}
		normals := s.vectors(t, "terrain", "NORMAL")
		for k, position := range s.vectors(t, "terrain", "POSITION") {
			if position[0] == seam {
				sides[i][position] = normals[k]
			}
		}
	}
	if len(sides[0]) < 3 || !maps.Equal(sides[0], sides[1]) {
		t.Errorf("the seam is\n%v on one side, and\n%v on the other", sides[0], sides[1])
	}
}

func TestPrintedTilesAreClosedAndShareAFloor(t *testing.T) {
	recipe := recipeOf(t, oblong)
	path, _ := exported(t, recipe, "a.stl", "split=2 max-error=1")
	wantFloor := float64(recipe.Levels().Sea) - 0.02*230
	for tile := range 4 {
		file := tilePath(path, tile%2, tile/2)
		edges := map[[2]point]int{}
		for _, triangle := range readSTL(t, file) {
			for i, corner := range triangle {
				edges[[2]point{corner, triangle[(i+1)%3]}]++
			}
		}
		for edge, count := range edges {
			if count != 1 || edges[[2]point{edge[1], edge[0]}] != 1 {
				t.Fatalf("tile %d is open at %v", tile, edge)
			}
		}
		if floor := float64(slices.MinFunc(vertices(t, file), byHeight)[1]); !near(floor, wantFloor, 1e-4) {
			t.Errorf("tile %d has its floor at %g, want %g", tile, floor, wantFloor)
		}
	}
}
