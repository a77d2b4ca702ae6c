@tool
extends Node3D
## One tile of the land: its ground, collision, water, trees and rocks, which it
## makes from its data as it loads. Each export replaces this file.

const Parts := preload("terrain_parts.gd")
const GROUND_SHADER := preload("terrain_ground.gdshader")
const OBJECT_SHADER := preload("terrain_object.gdshader")
const WATER_SHADER := preload("terrain_water.gdshader")
## The cells along a side of each collision shape.
const SHAPE_CELLS := 128
## The pixels along a side of the materials' own textures.
const TEXTURE_SIDE := 1024
## The road's place among the materials.
const ROAD := 11

@export var data: Resource
@export var assets: Resource
## A patch of ground gives way to four finer ones within this many of its own diagonals.
@export_range(0.6, 8.0) var detail := 1.0
@export_flags_3d_physics var collision_layer := 1

var content: Dictionary
var ground: ShaderMaterial
var water: ShaderMaterial

var _patch: ArrayMesh


func _ready() -> void:
	content = data.get_meta("content")
	var shared: Dictionary = assets.get_meta("content")
	var heights := _image(Image.FORMAT_RF, content.heights.to_byte_array())
	_make_materials(heights)
	_set_looks(shared.materials)
	_add_ground()
	_add_collision(heights)
	_add_sheets(shared.materials[ROAD].color[0])
	_add_groves(shared.models)
	set_notify_transform(true)
	_notification(NOTIFICATION_TRANSFORM_CHANGED)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED and ground != null:
		for material in [ground, water]:
			material.set_shader_parameter("to_world", global_transform)
			material.set_shader_parameter("to_map", global_transform.affine_inverse())


func _image(format: Image.Format, pixels: PackedByteArray) -> Image:
	return Image.create_from_data(content.cols, content.rows, false, format, pixels)


func _mipmapped(format: Image.Format, pixels: PackedByteArray) -> Image:
	var image := _image(format, pixels)
	image.generate_mipmaps()
	return image


func _make_materials(heights: Image) -> void:
	ground = Parts.material_of(GROUND_SHADER)
	water = Parts.material_of(WATER_SHADER)
	var texture := ImageTexture.create_from_image(heights)
	for material in [ground, water]:
		material.set_shader_parameter("heights", texture)
		material.set_shader_parameter("corner", content.corner)
		material.set_shader_parameter("spacing", content.spacing)
	var normals := _mipmapped(Image.FORMAT_RG8, content.normals)
	ground.set_shader_parameter("normals", ImageTexture.create_from_image(normals))
	var colors := _mipmapped(Image.FORMAT_RGBA8, content.colors)
	ground.set_shader_parameter("colors", ImageTexture.create_from_image(colors))
	var sheets: Array[Image] = []
	for pixels in content.weights:
		sheets.append(_mipmapped(Image.FORMAT_RGBA8, pixels))
	ground.set_shader_parameter("weights", _layers(sheets))


func _layers(images: Array[Image]) -> Texture2DArray:
	var layers := Texture2DArray.new()
	layers.create_from_images(images)
	return layers


func _set_looks(materials: Array) -> void:
	var tints := PackedVector4Array()
	var looks := PackedVector4Array()
	var textures: Array[Image] = []
	for material in materials:
		var color: Color = material.color[0]
		tints.append(Vector4(color.r, color.g, color.b, material.roughness))
		if "texture" not in material:
			looks.append(Vector4(material.surface, -1, 1, 0))
			continue
		var source: Dictionary = material.texture
		looks.append(Vector4(material.surface, textures.size(), source.metres, 0))
		var image := Image.create_from_data(source.width, source.height, false, Image.FORMAT_RGBA8, source.pixels)
		image.resize(TEXTURE_SIDE, TEXTURE_SIDE)
		image.generate_mipmaps()
		textures.append(image)
	ground.set_shader_parameter("material_count", materials.size())
	ground.set_shader_parameter("tints", tints)
	ground.set_shader_parameter("looks", looks)
	if not textures.is_empty():
		ground.set_shader_parameter("textures", _layers(textures))


## The ground is a quadtree of copies of one flat patch, which the shader lifts. Godot's own
## visibility ranges choose among them, so any camera sees the right ones and no script runs.
func _add_ground() -> void:
	_patch = _make_patch(content.patch_cells)
	var stride := nearest_po2(ceili((maxi(content.cols, content.rows) - 1.0) / content.patch_cells))
	_add_patch(Parts.add(self, Node3D.new(), "Ground"), null, Vector2i.ZERO, stride)


## Returns a grid with a skirt, which hides the cracks beside a coarser one.
func _make_patch(cells: int) -> ArrayMesh:
	var positions := PackedVector3Array()
	var indices := PackedInt32Array()
	var side := cells + 3
	for row in side:
		for col in side:
			var at := Vector2i(col - 1, row - 1)
			var within := at.clampi(0, cells)
			var drop: float = 0.0 if within == at else -2.0 * content.spacing.x
			positions.append(Vector3(within.x, drop, within.y) * content.spacing)
			if row > 0 and col > 0:
				var i := row * side + col
				indices.append_array([i - side - 1, i - side, i - 1, i - side, i, i - 1])
	var normals := PackedVector3Array()
	normals.resize(positions.size())
	normals.fill(Vector3.UP)
	return Parts.mesh_of({positions = positions, normals = normals, colors = [], indices = indices})


## Adds the patch that covers stride × stride of the finest, from the one at a place among those,
## and all that are within it. Returns its lowest and highest point.
func _add_patch(parent: Node, coarser: Node, at: Vector2i, stride: int) -> Vector2:
	var cells: int = content.patch_cells
	var left := Vector2i(content.cols - 1, content.rows - 1) - at * cells
	var span := Vector2(INF, -INF)
	if left.x <= 0 or left.y <= 0:
		return span
	var node := Parts.add_mesh(parent, "Patch_%d_%d_%d" % [stride, at.x, at.y], _patch, ground)
	node.position = content.corner + Vector3(at.x, 0, at.y) * cells * content.spacing
	node.scale = Vector3.ONE * stride
	var size: Vector3 = Vector3(mini(left.x, cells * stride), 0, mini(left.y, cells * stride)) * content.spacing
	if coarser != null:
		node.visibility_parent = node.get_path_to(coarser)
	if stride == 1:
		var i := 2 * (at.y * ceili((content.cols - 1.0) / cells) + at.x)
		span = Vector2(content.patch_ranges[i], content.patch_ranges[i + 1])
	else:
		var half := stride >> 1
		for quarter in [Vector2i(0, 0), Vector2i(half, 0), Vector2i(0, half), Vector2i(half, half)]:
			var part := _add_patch(parent, node, at + quarter, half)
			span = Vector2(minf(span.x, part.x), maxf(span.y, part.y))
		var diagonal: Vector3 = Vector3(cells * stride, span.y - span.x, cells * stride) * content.spacing
		node.visibility_range_begin = detail * diagonal.length()
	size.y = span.y - span.x
	node.custom_aabb = AABB(Vector3(0, span.x, 0) / stride, size / stride).grow(2 * content.spacing.x)
	return span


func _add_collision(heights: Image) -> void:
	var body := StaticBody3D.new()
	body.collision_layer = collision_layer
	for z in range(0, content.rows - 1, SHAPE_CELLS):
		for x in range(0, content.cols - 1, SHAPE_CELLS):
			var part := Rect2i(x, z, SHAPE_CELLS + 1, SHAPE_CELLS + 1).intersection(Rect2i(0, 0, content.cols, content.rows))
			var shape := HeightMapShape3D.new()
			shape.map_width = part.size.x
			shape.map_depth = part.size.y
			shape.map_data = heights.get_region(part).get_data().to_float32_array()
			var middle := Vector3(x + (part.size.x - 1) / 2.0, 0, z + (part.size.y - 1) / 2.0)
			var place := Transform3D(Basis.from_scale(content.spacing), content.corner + middle * content.spacing)
			Parts.add_shape(body, shape, place)
	Parts.add(self, body, "Collision")


func _add_sheets(road_color: Color) -> void:
	var paving := Parts.material_of(OBJECT_SHADER)
	paving.set_shader_parameter("tint", Vector3(road_color.r, road_color.g, road_color.b))
	for title in ["Sea", "Lakes", "Rivers", "Roads"]:
		var mesh := Parts.mesh_of(content[title.to_lower()])
		if mesh != null:
			var node := Parts.add_mesh(self, title, mesh, paving if title == "Roads" else water)
			node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF


func _add_groves(models: Dictionary) -> void:
	var material := Parts.material_of(OBJECT_SHADER)
	var parent := Parts.add(self, Node3D.new(), "Objects")
	var meshes := {}
	for kind in models:
		meshes[kind] = [Parts.mesh_of(models[kind].near), Parts.mesh_of(models[kind].far)]
	for grove in content.groves:
		var near := _add_copies(parent, grove, meshes[grove.kind][0], material)
		var far := _add_copies(parent, grove, meshes[grove.kind][1], material)
		far.visibility_range_begin = grove.near
		near.visibility_parent = near.get_path_to(far)


func _add_copies(parent: Node, grove: Dictionary, mesh: Mesh, material: Material) -> MultiMeshInstance3D:
	var node := MultiMeshInstance3D.new()
	node.material_override = material
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.mesh = mesh
	node.multimesh.instance_count = roundi(grove.buffer.size() / 12.0)
	node.multimesh.buffer = grove.buffer
	return Parts.add(parent, node, "%s%d" % [grove.kind.capitalize(), parent.get_child_count()])
