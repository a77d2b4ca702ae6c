package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"terrainview/internal/stream"
)

// WriteGLB writes a binary glTF scene. An object with no triangles, no place and no children that
// have either is left out. It needs no extension, as Godot does not read the one for instancing.
func WriteGLB(w io.Writer, objects []Object) error {
	if countCopies(objects) > MaxCopies {
		return fmt.Errorf("a .glb places at most %d copies of trees and other objects", MaxCopies)
	}
	var doc gltf
	doc.Asset.Version, doc.Asset.Generator = "2.0", "terrainview"
	doc.Scenes[0].Nodes = doc.addAll(objects)
	if len(doc.Meshes) == 0 {
		return errors.New("the scene has no triangles")
	}
	text, err := json.Marshal(&doc)
	if err != nil {
		return fmt.Errorf("the scene has a number that is not finite: %w", err)
	}
	text = append(text, "   "[:-len(text)&3]...)

	const version, headerBytes = 2, 12 + 8 + 8
	dataBytes := doc.Buffers[0].ByteLength
	total := headerBytes + len(text) + dataBytes
	if err := checkMeshBytes(".glb", total); err != nil {
		return err
	}
	header := stream.AppendLittle(nil, "glTF", uint32(version), uint32(total))
	header = stream.AppendLittle(header, uint32(len(text)), "JSON", text)
	header = stream.AppendLittle(header, uint32(dataBytes), "BIN\x00")
	if _, err := w.Write(header); err != nil {
		return err
	}
	for _, view := range doc.BufferViews {
		if err := view.write(w); err != nil {
			return err
		}
	}
	return nil
}

type gltf struct {
	Asset struct {
		Version   string `json:"version"`
		Generator string `json:"generator"`
	} `json:"asset"`
	Scene  int `json:"scene"`
	Scenes [1]struct {
		Nodes []int `json:"nodes"`
	} `json:"scenes"`
	Nodes       []gltfNode   `json:"nodes"`
	Meshes      []jsonObject `json:"meshes"`
	Materials   []jsonObject `json:"materials"`
	Textures    []jsonObject `json:"textures,omitempty"`
	Images      []jsonObject `json:"images,omitempty"`
	Samplers    []jsonObject `json:"samplers,omitempty"`
	Accessors   []jsonObject `json:"accessors"`
	BufferViews []gltfView   `json:"bufferViews"`
	Buffers     [1]struct {
		ByteLength int `json:"byteLength"`
	} `json:"buffers"`
}

type jsonObject map[string]any

type gltfNode struct {
	Name        string         `json:"name,omitempty"`
	Mesh        *int           `json:"mesh,omitempty"`
	Children    []int          `json:"children,omitempty"`
	Translation [3]float32     `json:"translation,omitzero"`
	Rotation    [4]float32     `json:"rotation,omitzero"`
	Scale       []float32      `json:"scale,omitempty"`
	Extras      map[string]any `json:"extras,omitempty"`
}

// A gltfView is an array in the binary chunk, and the way to write it.
type gltfView struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset"`
	ByteLength int `json:"byteLength"`
	Target     int `json:"target,omitzero"`
	write      func(io.Writer) error
}

// The OpenGL constants that glTF uses.
const (
	glUnsignedShort      = 5123
	glUnsignedInt        = 5125
	glFloat              = 5126
	glLinear             = 9729
	glLinearMipmapLinear = 9987
	glClampToEdge        = 33071
	glVertexBuffer       = 34962
	glIndexBuffer        = 34963
)

// addAll adds the objects that are not left out, and returns their nodes.
func (doc *gltf) addAll(objects []Object) (nodes []int) {
	for _, object := range objects {
		node := doc.newNode(object)
		if node.Mesh != nil || node.Children != nil || object.Place != nil {
			nodes = append(nodes, doc.addNode(node))
		}
	}
	return nodes
}

func (doc *gltf) addNode(node gltfNode) int {
	doc.Nodes = append(doc.Nodes, node)
	return len(doc.Nodes) - 1
}

// newNode adds all that an object's node refers to, and returns the node.
func (doc *gltf) newNode(object Object) (node gltfNode) {
	if object.Place != nil {
		node = placedNode(*object.Place)
	}
	node.Name, node.Extras = object.Name, object.Extras
	node.Children = doc.addAll(object.Children)
	if !object.hasTriangles() {
		return node
	}
	index := doc.addMesh(object)
	if object.Copies == nil || object.Merged {
		node.Mesh = &index
		node.Name += object.suffix()
		return node
	}
	for _, p := range object.Copies {
		child := placedNode(p)
		child.Mesh = &index
		node.Children = append(node.Children, doc.addNode(child))
	}
	return node
}

func placedNode(p Placement) gltfNode {
	sin, cos := p.halfTurn()
	return gltfNode{
		Translation: p.Position, Scale: []float32{p.Scale, p.Scale, p.Scale},
		Rotation: [4]float32{0, float32(sin), 0, float32(cos)},
	}
}

// addMesh adds an object's mesh and its material, which have the same index, and returns that.
func (doc *gltf) addMesh(object Object) int {
	index, s := len(doc.Meshes), object.shape()
	attributes := map[string]int{}
	for _, a := range []struct {
		name string
		array
		accessor jsonObject
	}{
		{"POSITION", s.positions, jsonObject{"type": "VEC3", "componentType": glFloat, "min": s.low, "max": s.high}},
		{"NORMAL", s.normals, jsonObject{"type": "VEC3", "componentType": glFloat}},
		{"TANGENT", s.tangents, jsonObject{"type": "VEC4", "componentType": glFloat}},
		{"TEXCOORD_0", s.uvs, jsonObject{"type": "VEC2", "componentType": glUnsignedShort, "normalized": true}},
		{"COLOR_0", s.colors, jsonObject{"type": "VEC4", "componentType": glUnsignedShort, "normalized": true}},
	} {
		if a.parts > 0 {
			a.accessor["count"] = s.Vertices
			attributes[a.name] = doc.addArray(a.accessor, glVertexBuffer, a.array)
		}
	}
	accessor := jsonObject{"type": "SCALAR", "componentType": glUnsignedInt, "count": 3 * s.Triangles}
	indices := doc.addArray(accessor, glIndexBuffer, s.triangles)
	primitive := jsonObject{"attributes": attributes, "indices": indices, "material": index}
	doc.Materials = append(doc.Materials, doc.newMaterial(object, s.colors.parts > 0))
	doc.Meshes = append(doc.Meshes, jsonObject{"name": object.Name, "primitives": []jsonObject{primitive}})
	return index
}

// addArray adds an accessor with a view of its own, and returns its index.
func (doc *gltf) addArray(accessor jsonObject, target int, a array) int {
	partBytes := len(a.encode(nil, 0))
	accessor["bufferView"] = doc.addView(gltfView{
		ByteLength: a.parts * partBytes, Target: target,
		write: func(w io.Writer) error { return stream.WriteItems(w, nil, a.parts, partBytes, a.encode) },
	})
	doc.Accessors = append(doc.Accessors, accessor)
	return len(doc.Accessors) - 1
}

// addView puts a view at the end of the buffer, padded to four bytes, and returns its index.
func (doc *gltf) addView(view gltfView) int {
	view.ByteOffset = doc.Buffers[0].ByteLength
	doc.Buffers[0].ByteLength += (view.ByteLength + 3) &^ 3
	doc.BufferViews = append(doc.BufferViews, view)
	return len(doc.BufferViews) - 1
}

// addTexture adds a PNG file, and returns what a material refers to it by.
func (doc *gltf) addTexture(name string, png []byte) jsonObject {
	view := doc.addView(gltfView{ByteLength: len(png), write: func(w io.Writer) error {
		_, err := io.Copy(w, io.MultiReader(bytes.NewReader(png), bytes.NewReader(make([]byte, -len(png)&3))))
		return err
	}})
	index := len(doc.Textures)
	doc.Samplers = []jsonObject{
		{"magFilter": glLinear, "minFilter": glLinearMipmapLinear, "wrapS": glClampToEdge, "wrapT": glClampToEdge},
	}
	doc.Images = append(doc.Images, jsonObject{"name": name, "mimeType": "image/png", "bufferView": view})
	doc.Textures = append(doc.Textures, jsonObject{"source": index, "sampler": 0})
	return jsonObject{"index": index}
}

// newMaterial adds an object's textures, and returns its material.
func (doc *gltf) newMaterial(o Object, hasVertexColors bool) jsonObject {
	textures := cmp.Or(o.Textures, new(Textures))
	color := [4]float32{1, 1, 1, float32(1 - o.Transparency)}
	if !hasVertexColors && textures.Color == nil {
		for i, c := range o.Color {
			color[i] = float32(linearLight[c]) / math.MaxUint16
		}
	}
	surface := jsonObject{"baseColorFactor": color, "metallicFactor": 0, "roughnessFactor": float32(1 - o.Gloss)}
	material := jsonObject{"name": o.Name, "pbrMetallicRoughness": surface}
	if o.Transparency > 0 {
		material["alphaMode"], material["doubleSided"] = "BLEND", true
	}
	if textures.Color != nil {
		surface["baseColorTexture"] = doc.addTexture("color", textures.Color)
	}
	if textures.Roughness != nil {
		// Its blue would be metal, but for the factor of 0.
		surface["metallicRoughnessTexture"] = doc.addTexture("roughness", textures.Roughness)
	}
	if textures.Normal != nil {
		material["normalTexture"] = doc.addTexture("normal", textures.Normal)
	}
	return material
}

// linearLight maps sRGB to linear light from 0 to 65535.
var linearLight = func() (table [256]uint16) {
	for i := range table {
		encoded := float64(i) / 255
		light := encoded / 12.92
		if encoded > 0.04045 {
			light = math.Pow((encoded+0.055)/1.055, 2.4)
		}
		table[i] = uint16(math.Round(light * math.MaxUint16))
	}
	return table
}()
