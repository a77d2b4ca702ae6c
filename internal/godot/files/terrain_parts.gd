@tool
extends RefCounted
## What the terrain's scripts share. Each export replaces this file.

static var _noises := {}


## Returns the mesh of some arrays from the data, or null if they hold no triangle.
static func mesh_of(data: Dictionary) -> ArrayMesh:
	if data.indices.is_empty():
		return null
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = data.positions
	arrays[Mesh.ARRAY_INDEX] = data.indices
	if not data.normals.is_empty():
		arrays[Mesh.ARRAY_NORMAL] = data.normals
	if not data.colors.is_empty():
		arrays[Mesh.ARRAY_COLOR] = data.colors
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


## Adds a node that has no owner, and so is not saved with the scene.
static func add(parent: Node, node: Node, title: String) -> Node:
	node.name = title
	parent.add_child(node)
	return node


static func add_mesh(parent: Node, title: String, mesh: Mesh, material: Material) -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.mesh = mesh
	node.material_override = material
	return add(parent, node, title)


static func add_shape(body: StaticBody3D, shape: Shape3D, place := Transform3D.IDENTITY) -> void:
	var node := CollisionShape3D.new()
	node.shape = shape
	node.transform = place
	add(body, node, "Shape%d" % body.get_child_count())


## Returns a material with the textures that give detail from close by.
static func material_of(shader: Shader) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	material.set_shader_parameter("clouds", _noise(FastNoiseLite.TYPE_PERLIN))
	material.set_shader_parameter("pebbles", _noise(FastNoiseLite.TYPE_CELLULAR))
	return material


static func _noise(type: FastNoiseLite.NoiseType) -> Texture2D:
	if type not in _noises:
		var noise := FastNoiseLite.new()
		noise.noise_type = type
		noise.frequency = 1.0 / 24
		noise.fractal_octaves = 2 if type == FastNoiseLite.TYPE_CELLULAR else 4
		noise.fractal_gain = 0.6
		var image := noise.get_seamless_image(256, 256)
		image.generate_mipmaps()
		_noises[type] = ImageTexture.create_from_image(image)
	return _noises[type]
