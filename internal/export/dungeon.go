package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"terrainview/internal/document"
	"terrainview/internal/godot"
	"terrainview/internal/memory"
	"terrainview/terrain"
	"terrainview/terrain/dungeon"
	"terrainview/terrain/format/model"
	"terrainview/terrain/mesh"
)

type dungeonSubject struct{ document.Dungeon }

func (dungeonSubject) maps() []string { return []string{Height} }

func (dungeonSubject) uses(_ Request, key string) bool { return key == "for" }

func (s dungeonSubject) outputs(r Request) []output {
	if r.For != NoEngine {
		return nil
	}
	tilesetName := strings.TrimSuffix(filepath.Base(r.Output), filepath.Ext(r.Output)) + tileset.extension
	return []output{
		s.file(".png", dungeon.WritePNG),
		s.file(".txt", dungeon.WriteText),
		s.file(".csv", dungeon.WriteCSV),
		s.file(".svg", dungeon.WriteSVG),
		s.file(".json", dungeon.WriteJSON),
		s.tiledMap(".tmx", tilesetName, dungeon.WriteTMX),
		s.tiledMap(".tmj", tilesetName, dungeon.WriteTMJ),
		s.indoors(".glb", dungeon.WriteGLB),
		s.mesh(".obj", model.WriteOBJ),
		recipeFile,
	}
}

func (s dungeonSubject) plan(j *Job) error {
	if err := s.chooseProducts(j); err != nil {
		return err
	}
	if err := j.request.checkSettings(s, "a dungeon"); err != nil {
		return err
	}
	if err := s.Validate(); err != nil {
		return err
	}
	if j.products[0].has(meshed) {
		if err := dungeon.CheckMesh(s.Tiles[0]*s.Tiles[1]*s.Floors, s.TileSize); err != nil {
			return err
		}
	}
	return memory.Check(s.bytes(j.products[0].extension))
}

func (s dungeonSubject) chooseProducts(j *Job) error {
	r := j.request
	switch {
	case r.For == NoEngine:
		return j.chooseFile(s, "dungeon")
	case r.For != Godot:
		return fmt.Errorf("a dungeon can be exported for godot, but for %s as one .glb file", r.For)
	case namesAFile(r.Output):
		return destination{name: r.Output}.failure(errors.New("an export for an engine fills a folder, not one file"))
	}
	j.products = append([]product{
		{s.indoors(".res", godot.WriteDungeon), godot.DungeonStem},
		{s.indoors(".tscn", godot.WriteDungeonScene), godot.Stem},
	}, projectProducts(j, godot.DungeonFiles(projectTitle(j)))...)
	folder := strings.TrimSuffix(r.Output, string(filepath.Separator)) + string(filepath.Separator)
	for i, p := range j.products {
		j.products[i].stem = folder + p.stem
	}
	j.traits = unbuilt
	j.notes = func(terrain.Range) string { return godotSteps }
	return nil
}

// indoors returns an output of the dungeon as a place to walk in.
func (s dungeonSubject) indoors(extension string, write func(io.Writer, *dungeon.Dungeon, float64) error) output {
	o := s.file(extension, func(to io.Writer, d *dungeon.Dungeon) error { return write(to, d, s.TileSize) })
	o.traits |= meshed
	return o
}

// cellBytes is about how much it takes to write each cell of a dungeon, where that is more than a little.
var cellBytes = map[string]int{".json": 30, ".tmx": 8, ".tmj": 8, ".glb": 300, ".obj": 190, ".res": 600}

// bytes returns about how much it takes to generate the dungeon and write it with this extension.
func (s dungeonSubject) bytes(extension string) int {
	const layoutBytes, floorBytes = 10, 4
	if strings.EqualFold(extension, recipeFile.extension) {
		return 0
	}
	return s.Tiles[0] * s.Tiles[1] * (layoutBytes + s.Floors*(floorBytes+cellBytes[strings.ToLower(extension)]))
}

// file returns an output that generates the dungeon, and so needs no land.
func (s dungeonSubject) file(extension string, write func(io.Writer, *dungeon.Dungeon) error) output {
	return output{
		extension: extension, traits: unbuilt,
		write: func(ctx context.Context, to io.Writer, _ *piece, _ Request) error {
			d, err := s.Generate(ctx)
			if err != nil {
				return err
			}
			return write(to, d)
		},
	}
}

// tileset is the picture that a Tiled map names, which lies beside it.
var tileset = output{
	extension: ".tiles.png", traits: unbuilt,
	write: func(_ context.Context, to io.Writer, _ *piece, _ Request) error { return dungeon.WriteTileset(to) },
}

type tiledWriter func(to io.Writer, d *dungeon.Dungeon, tileset string) error

func (s dungeonSubject) tiledMap(extension, tilesetName string, write tiledWriter) output {
	o := s.file(extension, func(to io.Writer, d *dungeon.Dungeon) error { return write(to, d, tilesetName) })
	o.companion = &tileset
	return o
}

func (s dungeonSubject) mesh(extension string, write func(io.Writer, *mesh.Mesh) error) output {
	o := s.file(extension, func(to io.Writer, d *dungeon.Dungeon) error { return write(to, d.Mesh(s.TileSize)) })
	o.traits |= meshed
	return o
}
