package document

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"terrainview/internal/testrecipe"
)

func TestMergeKeepsTheChangesOfBothSides(t *testing.T) {
	const a, b = "[[layer]]; seed = 1; ", "[[layer]]; seed = 2; "
	for _, c := range []struct{ base, ours, theirs, want, conflicts string }{
		{"seed = 1", "seed = 2", "seed = 1; octaves = 6 # more", "seed = 2; octaves = 6 # more", ""},
		{"seed = 1", "seed = 2; rivers = true", "seed = 3; island = 1", "seed = 2; island = 1; rivers = true", "seed"},
		{"seed = 1", "smooth = true", "smooth = true", "smooth = true", ""},
		{"erosion = 0.5", "erosion = 0.7", "erosion = 0.9", "erosion = 0.7", "erosion of Erosion"},
		{"erosion = 0.5", "erosion = 0.7", "scale = 8", "erosion = 0.7", "Erosion, which it removed"},
		{a + b, a + b + "lift = 1", b + a, b + "lift = 1; " + a, ""},
		{a + b, b, a + b + "lift = 1", b + "lift = 1", ""},
	} {
		read := func(text string) Document { return decode(t, "format = 2; "+text) }
		got, conflicts := Merge(read(c.base), read(c.ours), read(c.theirs))
		if !got.Equal(read(c.want)) || strings.Join(conflicts, "; ") != c.conflicts {
			t.Errorf("%s with %s gave conflicts in %v, and\n%s", c.ours, c.theirs, conflicts, encode(t, got))
		}
	}
}

func TestMergeWithOneSideUnchangedGivesTheOther(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		base, edited := Default(), Default()
		base.Land = testrecipe.Random(random)
		for edited.Land = range testrecipe.Edits(base.Land, random, 8) {
			for _, sides := range [][2]Document{{base, edited}, {edited, base}, {edited, edited}} {
				got, conflicts := Merge(base, sides[0], sides[1])
				if !got.Equal(edited) || len(conflicts) > 0 {
					t.Fatalf("seed %d gave conflicts in %v, and\n%s\nwant\n%s",
						seed, conflicts, encode(t, got), encode(t, edited))
				}
			}
		}
	}
}

// Comparing two settings by reflection allocates, so allocations count that work without timing it.
func TestMergeDoesNotCompareEachStepWithAllOthers(t *testing.T) {
	layers := func(n int, more string) Document {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "[[step]]; kind = 'noise'; seed = %d; %s", i, more)
		}
		return decode(t, text.String())
	}
	for _, theirChange := range []string{"", "lift = 1; "} {
		work := func(n int) float64 {
			base, theirs := layers(n, ""), layers(n, theirChange)
			return testing.AllocsPerRun(1, func() {
				if merged, _ := Merge(base, base, theirs); !merged.Equal(theirs) {
					t.Errorf("merging %q into %d steps gave another document", theirChange, n)
				}
			})
		}
		if few, many := work(50), work(200); many > 5*few {
			t.Errorf("with %q, 50 steps take %g allocations, and 200 take %g", theirChange, few, many)
		}
	}
}
