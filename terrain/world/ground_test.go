package world

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain/material"
	"terrainview/terrain/step"
)

func groundPictures(t *testing.T, r Recipe, region Region) *material.Atlas {
	t.Helper()
	w, err := BuildPart(t.Context(), r, r.WithGround(Request{Region: region}), nil)
	testtool.Must(t, err)
	g, err := w.Ground(t.Context(), region)
	testtool.Must(t, err)
	pictures, err := g.Atlas(t.Context(), math.MaxInt)
	testtool.Must(t, err)
	return pictures
}

// paved returns a recipe with a material on its steep slopes.
func paved() Recipe {
	r := Default()
	r.Tiles, r.Resolution = &[2]int{24, 16}, new(150)
	steep := step.NewMask("steep")
	steep.Slope, steep.SlopeFade = &[2]float64{50, 90}, 10
	m := NewMaterial("cobbles")
	m.Where = steep.Name
	r.Masks, r.Materials = []step.Mask{steep}, []Material{m}
	return r
}

func TestAPartHasTheGroundOfTheWhole(t *testing.T) {
	wrapped, road := paved(), paved()
	wrapped.Wrap = true
	road.Ensure[*step.Road]().Points = [][2]float64{{10, 10}, {220, 140}}
	wooded := paved()
	wooded.Ensure[*step.Trees]()
	wooded.Ensure[*step.Erosion]()
	wooded.ErosionGrid = new(65)
	endless, _ := paved().Endless()
	for name, r := range map[string]Recipe{
		"plain": paved(), "wrapped": wrapped, "road": road, "wooded": wooded, "endless": endless,
	} {
		outer := r.Whole()
		if r.endless {
			outer = outer.Padded(40)
		}
		whole := groundPictures(t, r, outer)
		for _, part := range []Region{
			{Cols: 31, Rows: 40}, {X: 61, Z: 37, Cols: 30, Rows: 21}, {X: 148, Z: 3, Cols: 2, Rows: 97},
		} {
			got := groundPictures(t, r, part)
			for z := range part.Rows {
				corner := whole.Color.Rect.Min.Add(image.Pt(part.X-outer.X, part.Z-outer.Z+z))
				same := func(own, whole []byte, at int) bool {
					return bytes.Equal(own[4*z*part.Cols:][:4*part.Cols], whole[at:][:4*part.Cols])
				}
				at := whole.Color.PixOffset(corner.X, corner.Y)
				if !same(got.Color.Pix, whole.Color.Pix, at) || !same(got.Weights[3].Pix, whole.Weights[3].Pix, at) {
					t.Fatalf("%s: row %d of %v differs", name, z, part)
				}
			}
		}
	}
}

func TestTheGroundOfASeamlessMapTiles(t *testing.T) {
	r := paved()
	r.Wrap = true
	colors := groundPictures(t, r, Region{}).Color
	last := colors.Rect.Max.Sub(image.Pt(1, 1))
	for i := range last.Y {
		if colors.At(0, i) != colors.At(last.X, i) || colors.At(i, 0) != colors.At(i, last.Y) {
			t.Fatalf("the edges differ at %d", i)
		}
	}
}

func TestRoadsAreMadeOfRoad(t *testing.T) {
	r := Default()
	r.Resolution = new(150)
	r.Ensure[*step.Road]().Points = [][2]float64{{10, 10}, {180, 150}}
	w, weights := built(t, r), groundPictures(t, r, Region{}).Weights[material.Road/4]
	for z := range w.Map.Rows {
		for x := range w.Map.Cols {
			if got, want := weights.NRGBAAt(x, z).A, uint8(255*w.RoadCover(x, z)+0.5); got != want {
				t.Fatalf("%d, %d has %d of road, want %d", x, z, got, want)
			}
		}
	}
}

func TestAMaterialWithThePalettesNameChangesIt(t *testing.T) {
	r := paved()
	rock := NewMaterial("rock")
	rock.Color = material.Color{1, 2, 3}.Given()
	r.Materials = append(r.Materials, rock)
	r.Materials[0].Surface = new(material.ScreeSurface)
	all, want := r.GroundMaterials(), r.Palette.Materials()[material.Rock]
	want.Color = rock.Color.Color
	if len(all) != material.PaletteSize+1 || all[material.Rock] != want || all[len(all)-1].Splat != material.RockSplat {
		t.Errorf("the materials are %+v", all)
	}
}

func TestATextureGivesItsMeanColour(t *testing.T) {
	texture := image.NewRGBA(image.Rect(0, 0, 2, 1))
	texture.Set(0, 0, color.RGBA{200, 0, 40, 255})
	texture.Set(1, 0, color.RGBA{100, 60, 40, 255})
	var file bytes.Buffer
	testtool.Must(t, png.Encode(&file, texture))
	m := NewMaterial("tiles")
	m.File = filepath.Join(t.TempDir(), "tiles.png")
	testtool.Must(t, os.WriteFile(m.File, file.Bytes(), 0o666))
	testtool.Must(t, m.Load(t.Context()))
	if got := m.Resolve(material.Temperate); got.Color != (material.Color{150, 30, 40}) || got.Texture == nil {
		t.Errorf("the material is %+v", got)
	}
}

func TestGroundKeyFollowsWhatTheGroundIsMadeFrom(t *testing.T) {
	key := func(edit func(*Recipe)) Key {
		r := paved()
		edit(&r)
		w, err := BuildPart(t.Context(), r, r.WithGround(Request{}), nil)
		testtool.Must(t, err)
		return w.GroundKey()
	}
	first := key(func(*Recipe) {})
	for name, edit := range map[string]func(*Recipe){
		"palette": func(r *Recipe) { r.Palette = material.Alien },
		"summit":  func(r *Recipe) { r.Summit = new(50.0) },
		"mask":    func(r *Recipe) { r.Masks[0].SlopeFade++ },
		"colour":  func(r *Recipe) { r.Materials[0].Color = material.Color{}.Given() },
	} {
		if key(edit) == first {
			t.Errorf("another %s has the same key", name)
		}
	}
	if key(func(r *Recipe) { r.Ensure[*step.Spawns]() }) != first {
		t.Error("spawn points change the key")
	}
}

func TestGroundRefusesAWorldWithoutItsMasks(t *testing.T) {
	_, err := built(t, paved()).Ground(t.Context(), Region{})
	if err == nil || !strings.Contains(err.Error(), "steep") {
		t.Errorf("the error is %v", err)
	}
}

func built(t *testing.T, r Recipe) *World {
	t.Helper()
	w, err := Build(t.Context(), r, nil)
	testtool.Must(t, err)
	return w
}
