package render

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/render/view"
	"terrainview/terrain"
	"terrainview/terrain/material"
)

// differingPixels counts the pixels in which a channel differs by more than a little.
func differingPixels(a, b *image.RGBA) (count int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for channel := range 3 {
			if math.Abs(float64(a.Pix[i+channel])-float64(b.Pix[i+channel])) > 12 {
				count++
				break
			}
		}
	}
	return count
}

func TestAPatchedLandIsDrawnAndPickedAsAWholeOneIs(t *testing.T) {
	r, frame := openRenderer(t)
	// The far corner keeps the range of heights the same, and with it the block.
	withMound := func(rise float64) *Land {
		return landOf(t, func(x, z float64) (float64, terrain.Mark) {
			mound := max(1-math.Hypot(x-150, z-330)/200, 0)
			return 10 + rise*mound*mound + 150*max(x+z-1900, 0)/100, 0
		})
	}
	before, after := withMound(0), withMound(120)
	frame.Settings.Mode = view.Slope
	want := show(t, r, frame, after, overhead)
	before.Edits = new(Edits)
	plain := show(t, r, frame, before, overhead)

	testtool.Must(t, r.Patch(image.Pt(0, 10), after.Map.Part(0, 10, 38, 46)))
	// Only the shadows differ.
	patched := show(t, r, frame, before, overhead)
	if changed, wrong := differingPixels(plain, want), differingPixels(patched, want); wrong > changed/3 {
		t.Errorf("of the %d pixels that the mound changes, %d are wrong", changed, wrong)
	}
	for x := 0.0; x < 1000; x += 7 {
		if got, want := before.Height(x, x+175), after.Height(x, x+175); math.Abs(got-want) > 1e-6 {
			t.Fatalf("at %g the ground is at %g m, not %g", x, got, want)
		}
	}

	undone := *before
	undone.Edits = new(Edits)
	if wrong := differingPixels(show(t, r, frame, &undone, overhead), plain); wrong > 0 {
		t.Errorf("without its edits, %d pixels of the land still differ", wrong)
	}
}

func TestRoadsShow(t *testing.T) {
	r, frame := openRenderer(t)
	land := landOf(t, func(_, _ float64) (float64, terrain.Mark) { return 40, 0 })
	cover(t, land)
	land.Materials.Materials[material.Road].Color = material.Color{200, 20, 20}
	land.Roads = image.NewAlpha(image.Rect(0, 0, 3, 3))
	copy(land.Roads.Pix, []uint8{255, 255, 255, 128, 128, 128})
	picture := show(t, r, frame, land, overhead)
	if on, off := picture.RGBAAt(100, 90), picture.RGBAAt(100, 110); on.R < on.G+60 || off.R > off.G {
		t.Errorf("the road is %v, and the ground beside it %v", on, off)
	}
}

func TestAPatchedTintIsDrawnAsAWholeOneIs(t *testing.T) {
	r, frame := openRenderer(t)
	land := landOf(t, hill)
	land.Edits, land.Tint = new(Edits), image.NewAlpha(image.Rect(0, 0, 51, 51))
	whole := *land
	whole.Edits, whole.Tint = nil, image.NewAlpha(land.Tint.Rect)
	draw.Draw(whole.Tint, image.Rect(5, 11, 20, 26), image.Opaque, image.Point{}, draw.Src)
	want, plain := show(t, r, frame, &whole, overhead), show(t, r, frame, land, overhead)

	weights := terrain.NewHeightmap(30, 30, 10, 10)
	weights.Heights = slices.Repeat([]float32{1}, 30*30)
	testtool.Must(t, r.PatchTint(image.Pt(10, 21), weights))
	wrong := differingPixels(show(t, r, frame, land, overhead), want)
	if wrong > 0 || differingPixels(plain, want) == 0 {
		t.Errorf("%d pixels are wrong", wrong)
	}
}
