//go:build engines

package export

import (
	"context"
	"encoding/json/v2"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"terrainview/internal/document"
	"terrainview/terrain/dungeon"
	"terrainview/terrain/world"
)

// These tests run Godot itself. make test-engines gives them a display, $GODOT and $TERRAINVIEW.

type vector3 = [3]float64

// questions are what testdata/godot_probe.gd is asked, and findings what it answers.
type (
	questions struct {
		Rays    [][2]vector3
		Route   []vector3
		Picture string
		Eye     vector3
		Span    float64
	}
	findings struct {
		Title                        string
		Start                        vector3
		Stands                       bool
		Hits, Reached, Spawns, Paths []vector3
		Biomes                       []string
		Copies                       int
	}
)

var (
	complaint = regexp.MustCompile(`(?m)^.*(ERROR|WARNING).*$`)
	// These complaints are about the test: its display is virtual, and its physics runs as fast as it can.
	ofTheTest = regexp.MustCompile(`Could not set V-Sync|exceeded the maximum number of jobs`)
)

func runGodot(t *testing.T, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, os.Getenv("GODOT"), append([]string{"--audio-driver", "Dummy"}, args...)...)
	home := t.TempDir()
	command.Dir = home
	// Godot's Mesa may not be the system's, and two versions cannot share a cache.
	command.Env = append(os.Environ(), "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_CACHE_HOME="+home,
		"GODOT_SILENCE_ROOT_WARNING=1")
	output, err := command.CombinedOutput()
	complaints := slices.DeleteFunc(complaint.FindAllString(string(output), -1), ofTheTest.MatchString)
	if err != nil || len(complaints) > 0 {
		t.Fatalf("godot %s: %v\n%.6000s", args, err, output)
	}
	return string(output)
}

// probe plays the project that some arguments name.
func probe(t *testing.T, asked questions, args ...string) (found findings) {
	t.Helper()
	text, err := json.Marshal(asked)
	must(t, err)
	path := filepath.Join(t.TempDir(), "questions.json")
	must(t, os.WriteFile(path, text, 0o666))
	script, err := filepath.Abs("testdata/godot_probe.gd")
	must(t, err)
	output := runGodot(t, append(args, "--fixed-fps", "60", "--script", script, "--", path)...)
	_, answer, _ := strings.Cut(output, "found ")
	answer, _, _ = strings.Cut(answer, "\n")
	must(t, json.Unmarshal([]byte(answer), &found))
	return found
}

// packGame imports a project and exports its data as for a game. It returns the arguments that play that.
func packGame(t *testing.T, dir string) []string {
	t.Helper()
	const presets = `[preset.0]
name="Game"
platform="Linux"
runnable=false
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/architecture="x86_64"
`
	must(t, os.WriteFile(filepath.Join(dir, "export_presets.cfg"), []byte(presets), 0o666))
	pack := filepath.Join(t.TempDir(), "game.pck")
	runGodot(t, "--headless", "--path", dir, "--export-pack", "Game", pack)
	return []string{"--headless", "--main-pack", pack}
}

// moveTerrain puts the terrain's files in a folder of their own, as in another project, which uses Jolt.
func moveTerrain(t *testing.T, dir string) []string {
	t.Helper()
	must(t, os.Mkdir(filepath.Join(dir, "land"), 0o777))
	for name, text := range contents(t, dir) {
		path := filepath.Join(dir, name)
		switch {
		case strings.HasPrefix(name, "terrain"):
			must(t, os.Rename(path, filepath.Join(dir, "land", name)))
		case name == "main.tscn":
			must(t, os.WriteFile(path, []byte(strings.Replace(text, "terrain.tscn", "land/terrain.tscn", 1)), 0o666))
		case name == "project.godot":
			must(t, os.WriteFile(path, []byte(text+"[physics]\n3d/physics_engine=\"Jolt Physics\"\n"), 0o666))
		}
	}
	return []string{"--headless", "--path", dir}
}

// landOfJob returns all of the land that an export for Godot has.
func landOfJob(t *testing.T, doc document.Document, settings string) *world.World {
	t.Helper()
	job, err := Plan(doc, requestOf(t, t.TempDir(), settings))
	must(t, err)
	w, err := job.builder.BuildPart(t.Context(), job.part, nil)
	must(t, err)
	return w
}

func TestOneWalksOnLandInGodot(t *testing.T) {
	for name, c := range map[string]struct {
		land, settings string
		prepare        func(*testing.T, string) []string
	}{
		"split, in an exported game": {"tiles=37x23 resolution=250", "for=godot split=2", packGame},
		"in another project":         {"tiles=21x34 resolution=200", "for=godot", moveTerrain},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			doc := hostileLand(t, c.land)
			dir, _ := exportedDoc(t, doc, hostileFolder, c.settings)
			w := landOfJob(t, doc, c.settings)
			m := w.Map
			width, depth := m.Extent()

			// Each ray leans a little off its sample, as one along a triangle's very edge may slip through.
			var asked questions
			for i := 0; i < len(m.Heights); i += 7 {
				x := min(float64(i%m.Cols)*m.SpacingX+0.003, width-0.003)
				z := min(float64(i/m.Cols)*m.SpacingZ+0.002, depth-0.002)
				asked.Rays = append(asked.Rays, [2]vector3{{x, 1000, z}, {x, -1000, z}})
			}
			for i := range 12 {
				sin, cos := math.Sincos(float64(i) * math.Pi / 6)
				asked.Route = append(asked.Route, vector3{width/2 + 30*cos, float64(w.Levels.Sea), depth/2 + 30*sin})
			}
			found := probe(t, asked, c.prepare(t, dir)...)

			if len(found.Hits) != len(asked.Rays) || len(found.Reached) != len(asked.Route) {
				t.Fatalf("%d rays and %d legs were answered", len(found.Hits), len(found.Reached))
			}
			for i, hit := range found.Hits {
				if want := m.Heights[7*i]; !near(hit[1], float64(want), 0.1) {
					t.Fatalf("a ray hit %v, where the ground is at %g", hit, want)
				}
			}
			x, z := int(found.Start[0]/m.SpacingX+0.5), int(found.Start[2]/m.SpacingZ+0.5)
			if !found.Stands || w.WaterDepth(x, z) > 0 || m.Slope(x, z) > 15 {
				t.Errorf("the player starts at %v, on a slope of %g°", found.Start, m.Slope(x, z))
			}
			for i, p := range found.Reached {
				goal := asked.Route[i]
				if !near(p[1], m.Surface(p[0], p[2]), 0.5) || math.Hypot(p[0]-goal[0], p[2]-goal[2]) > 0.2 {
					t.Errorf("bound for %v, the player is at %v, over ground at %g", goal, p, m.Surface(p[0], p[2]))
				}
			}
			wantLists(t, found, w)
		})
	}
}

// wantLists checks that a scene has the land's objects, spawn points and lines, and its names as they were.
func wantLists(t *testing.T, found findings, w *world.World) {
	t.Helper()
	has := func(points []vector3, want [3]float32) bool {
		return slices.ContainsFunc(points, func(p vector3) bool {
			return near(p[0], float64(want[0]), 0.01) && near(p[1], float64(want[1]), 0.01) &&
				near(p[2], float64(want[2]), 0.01)
		})
	}
	if len(w.Trees) == 0 || len(w.Spawns) == 0 || len(w.Water.Rivers) == 0 {
		t.Fatal("the land has too little to test")
	}
	if found.Copies != 2*len(w.Trees) || len(found.Spawns) != len(w.Spawns) {
		t.Errorf("%d copies near and far, and %d spawn points, are not of %d and %d",
			found.Copies, len(found.Spawns), len(w.Trees), len(w.Spawns))
	}
	for _, o := range w.Spawns {
		if !has(found.Spawns, [3]float32{o.X, o.Y, o.Z}) {
			t.Fatalf("no marker is at %v", o)
		}
	}
	lines := [][][3]float32{w.Roads.All()[0].Points}
	for _, river := range w.Water.Rivers {
		lines = append(lines, river.Points)
	}
	for _, line := range lines {
		if end := line[len(line)-1]; !has(found.Paths, end) {
			t.Fatalf("no path ends at %v", end)
		}
	}
	if found.Title != hostileFolder || !slices.Contains(found.Biomes, hostileName) {
		t.Errorf("the title is %q, and the biomes are %q", found.Title, found.Biomes)
	}
}

// stairsRoute returns the points by which one crosses each floor of a dungeon and takes its
// stairs down, for stairs that stand clear of the walls and so end on their south side.
func stairsRoute(d *dungeon.Dungeon, cell float64) (route []vector3) {
	add := func(at image.Point, east, south, height float64) {
		x, z := float64(at.X)+0.5+east, float64(at.Y)+0.5+south
		route = append(route, vector3{x * cell, height, z * cell})
	}
	from := d.Floors[0].Arrival
	for i, f := range d.Floors[:len(d.Floors)-1] {
		stairs, ground := f.Departure, dungeon.GroundHeight(i, cell)
		landing := stairs.Add(image.Pt(0, 1))
		for _, at := range cellsBetween(&f, from, landing) {
			add(at, 0, 0, ground)
		}
		add(landing, 0.3, -0.3, ground)
		for _, turn := range [][2]float64{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {1, 1}} {
			add(stairs, 0.3*turn[0], 0.35*turn[1], math.NaN())
		}
		add(stairs, 0, 0.35, math.NaN())
		from = landing
	}
	add(from, 0, 0, dungeon.GroundHeight(len(d.Floors)-1, cell))
	return route
}

// cellsBetween returns a shortest way over a floor that keeps off its stairs.
func cellsBetween(f *dungeon.Floor, from, to image.Point) (way []image.Point) {
	next := map[image.Point]image.Point{to: to}
	for queue := []image.Point{to}; len(queue) > 0; queue = queue[1:] {
		for _, step := range []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			p := queue[0].Add(step)
			if _, seen := next[p]; !seen && f.At(p.X, p.Y) != dungeon.Wall && f.At(p.X, p.Y) < dungeon.StairsUp {
				next[p] = queue[0]
				queue = append(queue, p)
			}
		}
	}
	for way = append(way, from); from != to; way = append(way, from) {
		from = next[from]
	}
	return way
}

func TestOneWalksDownADungeonInGodotAndUpAgain(t *testing.T) {
	for _, settings := range []string{"dungeon=bsp", "dungeon=cave dungeon-tile-size=1.5"} {
		t.Run(settings, func(t *testing.T) {
			t.Parallel()
			doc := docOf(t, settings+" floors=3 dungeon-tiles=25x21")
			subject := doc.Subject().(document.Dungeon)
			d, err := subject.Generate(t.Context())
			must(t, err)
			cell := subject.TileSize
			down := stairsRoute(d, cell)
			route := slices.Concat(down, down)
			slices.Reverse(route[len(down):])

			var asked questions
			for _, p := range route {
				asked.Route = append(asked.Route, vector3{p[0], 0, p[2]})
			}
			entrance := vector3{route[0][0], cell / 2, route[0][2]}
			for _, end := range []vector3{{entrance[0], 1000, entrance[2]}, {-1000, entrance[1], entrance[2]}} {
				asked.Rays = append(asked.Rays, [2]vector3{entrance, end})
			}
			dir, _ := exportedDoc(t, doc, "keep", "for=godot")
			args := []string{"--headless", "--path", dir}
			if d.Kind == dungeon.BSP {
				args = packGame(t, dir)
				picture := filepath.Join(t.TempDir(), "a.png") // which compiles the shader
				probe(t, questions{Picture: picture, Eye: entrance, Span: 9}, "--path", dir, "--resolution", "64x64")
			}
			found := probe(t, asked, args...)

			if !found.Stands || math.Hypot(found.Start[0]-entrance[0], found.Start[2]-entrance[2]) > 0.01 {
				t.Errorf("the player starts at %v, and the entrance is at %v", found.Start, entrance)
			}
			if !near(found.Hits[0][1], dungeon.WallHeight(cell), 0.01) || found.Hits[1][0] < cell/2 {
				t.Errorf("rays to the ceiling and a wall ended at %v", found.Hits)
			}
			for i, goal := range route {
				p := found.Reached[i]
				if math.Hypot(p[0]-goal[0], p[2]-goal[2]) > 0.2 || math.Abs(p[1]-goal[1]) > cell/10 {
					t.Fatalf("bound for %v, which is point %d of %d, the player is at %v", goal, i, len(route), p)
				}
			}
		})
	}
}

func TestGodotShowsWhatTheViewShows(t *testing.T) {
	const margin = 1.08 // around a map that is seen from the top
	doc, err := document.Preset("island")
	must(t, err)
	set(t, &doc.Land, "resolution=127")
	doc.View.Sun.Hour = 12 // as Godot casts no shadows so far from the camera
	dir, _ := exportedDoc(t, doc, "island", "for=godot split=2")
	recipe, _ := exportedDoc(t, doc, "island.toml", "")
	ours, theirs := filepath.Join(t.ArtifactDir(), "ours.png"), filepath.Join(t.ArtifactDir(), "theirs.png")
	render := exec.CommandContext(t.Context(), os.Getenv("TERRAINVIEW"), "render", recipe, "-o", ours,
		"--camera", "top", "--yaw", "0", "--zoom", "1", "--size", "160x160",
		"--show-grid", "off", "--show-contours", "off")
	if output, err := render.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	width, depth := doc.Land.Extent()
	asked := questions{Picture: theirs, Eye: vector3{width / 2, width / 3, depth / 2}, Span: margin * depth}
	must(t, os.WriteFile(filepath.Join(dir, "override.cfg"),
		[]byte("[display]\nwindow/size/viewport_width=160\nwindow/size/viewport_height=160\n"), 0o666))
	probe(t, asked, "--path", dir)

	likeness, difference := compare(readPNG(t, ours), readPNG(t, theirs))
	t.Logf("the pictures have a correlation of %.2f, and differ by %.0f of 255", likeness, difference)
	// A mirrored picture, or one that is four pixels out, correlates by under 0.5.
	if !(likeness > 0.75 && difference < 25) {
		t.Error("they are too unlike")
	}
}

// compare returns the least correlation of any channel of two pictures, and their mean difference, within a border.
// It blurs them first, as the two draw single trees differently.
func compare(a, b image.Image) (correlation, difference float64) {
	correlation = 1
	area := a.Bounds().Inset(a.Bounds().Dx() / 10)
	n := float64(area.Dx() * area.Dy())
	for channel := range 3 {
		value := func(picture image.Image, x, y int) (mean float64) {
			const side = 4
			for i := range side * side {
				r, g, b, _ := picture.At(x+i%side, y+i/side).RGBA()
				mean += float64([3]uint32{r, g, b}[channel]>>8) / (side * side)
			}
			return mean
		}
		var sumP, sumQ, sumPP, sumQQ, sumPQ float64
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				p, q := value(a, x, y), value(b, x, y)
				sumP, sumQ = sumP+p, sumQ+q
				sumPP, sumQQ, sumPQ = sumPP+p*p, sumQQ+q*q, sumPQ+p*q
				difference += math.Abs(p-q) / (3 * n)
			}
		}
		correlation = min(correlation, (n*sumPQ-sumP*sumQ)/math.Sqrt((n*sumPP-sumP*sumP)*(n*sumQQ-sumQ*sumQ)))
	}
	return correlation, difference
}
