package godot

import (
	"bytes"
	"encoding/binary"
	"encoding/json/v2"
	"errors"
	"io"
	"strings"
	"testing"

	"terrainview/terrain/world"
)

// The escapes that quote uses mean the same in JSON.
func FuzzQuote(f *testing.F) {
	for _, text := range []string{"", "é山", `"]\n[node name="X"]`, "a\\", "a\n\r\tb", "\x00\xff"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var got string
		if err := json.Unmarshal([]byte(quote(text)), &got); err != nil || got != validText(text) {
			t.Errorf("%q is quoted as %s: %v", text, quote(text), err)
		}
		if strings.ContainsRune(got, 0) {
			t.Errorf("%q keeps a NUL", text)
		}
	})
}

func TestAResourceLiesWhereItsHeaderSays(t *testing.T) {
	var file bytes.Buffer
	if err := writeResource(&file, dictionary{"b": []byte{7}, "a": true}); err != nil {
		t.Fatal(err)
	}
	_, table, _ := bytes.Cut(file.Bytes(), []byte("local://1\x00"))
	const want = "\x09\x00\x00\x00Resource\x00" + "\x01\x00\x00\x00\x00\x00\x00\x00" +
		"\x1a\x00\x00\x00\x02\x00\x00\x00" +
		"\x05\x00\x00\x00\x02\x00\x00\x00a\x00" + "\x02\x00\x00\x00\x01\x00\x00\x00" +
		"\x05\x00\x00\x00\x02\x00\x00\x00b\x00" + "\x1f\x00\x00\x00\x01\x00\x00\x00\x07\x00\x00\x00" + "RSRC"
	if got := file.String()[binary.LittleEndian.Uint64(table):]; got != want {
		t.Errorf("got %q", got)
	}
}

func TestAResourceReportsAFailedWrite(t *testing.T) {
	from, to := io.Pipe()
	from.Close()
	if err := writeResource(to, dictionary{"a": make([]float32, 1<<16)}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestAWalkStartsOnDryGentleGround(t *testing.T) {
	// The middle of each is in the sea or on a mountain.
	for _, name := range []string{"horseshoe", "island", "archipelago"} {
		recipe, err := world.Preset(name)
		if err != nil {
			t.Fatal(err)
		}
		w, err := world.Build(t.Context(), recipe.Resized(97, 97), nil)
		if err != nil {
			t.Fatal(err)
		}
		tile := Tile{World: w, Region: w.Region, Heights: w.Map}
		p := tile.start()["position"].([3]float32)
		x, z := int(float64(p[0])/w.Map.SpacingX+0.5), int(float64(p[2])/w.Map.SpacingZ+0.5)
		if p[1] != w.Map.At(x, z) || w.WaterDepth(x, z) > 0 || w.Map.Slope(x, z) > 15 {
			t.Errorf("%s starts at %v, on a slope of %g°", name, p, w.Map.Slope(x, z))
		}
	}
}
