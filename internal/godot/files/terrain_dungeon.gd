@tool
extends Node3D
## A dungeon from terrainview, in metres from its north-west corner, with +X east and +Z south. It
## makes its walls, collision and lamps from its data as it loads. Each export replaces this file.

const Parts := preload("terrain_parts.gd")
const STONE_SHADER := preload("terrain_stone.gdshader")
## Floors take turns at these render layers, so that a lamp does not shine through to the next.
const FLOOR_LAYERS: Array[int] = [1 << 17, 1 << 18, 1 << 19]
const ALL_LAYERS := (1 << 20) - 1

@export var data: Resource
@export var has_lamps := true
@export var lamp_color := Color(1.0, 0.78, 0.52)
@export var shows_ceilings := true
@export_flags_3d_physics var collision_layer := 1

var content: Dictionary


func _ready() -> void:
	content = data.get_meta("content")
	for i in content.floors.size():
		var storey: Dictionary = content.floors[i]
		var parent := get_node("Floor%d" % (i + 1))
		var layer := FLOOR_LAYERS[i % FLOOR_LAYERS.size()]
		var stone := Parts.material_of(STONE_SHADER)
		stone.set_shader_parameter("cell", content.cell)
		stone.set_shader_parameter("headroom", content.headroom)
		stone.set_shader_parameter("ground", storey.ground)
		stone.set_shader_parameter("is_cave", storey.is_cave)
		var body := StaticBody3D.new()
		body.collision_layer = collision_layer
		_add_blocks(parent, "Walls", storey.walls, stone, layer, body)
		_add_blocks(parent, "Ceilings", storey.ceilings, stone, layer, body).visible = shows_ceilings
		if not storey.ramp.indices.is_empty():
			_add_collision(body, storey.ramp)
		Parts.add(parent, body, "Collision")
		if has_lamps:
			_add_lamps(Parts.add(parent, Node3D.new(), "Lamps"), storey.lamps, layer)


func _add_blocks(parent: Node, title: String, blocks: Array, stone: Material, layer: int, body: StaticBody3D) -> Node3D:
	var group := Parts.add(parent, Node3D.new(), title)
	for block in blocks:
		Parts.add_mesh(group, "Block%d" % group.get_child_count(), Parts.mesh_of(block), stone).layers = layer
		_add_collision(body, block)
	return group


func _add_collision(body: StaticBody3D, arrays: Dictionary) -> void:
	var positions: PackedVector3Array = arrays.positions
	var faces := PackedVector3Array()
	for index: int in arrays.indices:
		faces.append(positions[index])
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	Parts.add_shape(body, shape)


func _add_lamps(parent: Node, places: PackedVector3Array, layer: int) -> void:
	var cell: float = content.cell
	var drop := 0.3 * cell
	var lantern := _lantern(cell, drop)
	for place in places:
		var light := OmniLight3D.new()
		light.position = place + Vector3.UP * (content.headroom - drop)
		light.light_color = lamp_color
		light.light_energy = 0.95 * pow(cell, 1.2)
		light.omni_attenuation = 1.2
		light.omni_range = 4.5 * cell
		light.light_cull_mask = ALL_LAYERS & ~(FLOOR_LAYERS[0] | FLOOR_LAYERS[1] | FLOOR_LAYERS[2]) | layer
		light.distance_fade_enabled = true
		light.distance_fade_begin = 14 * cell
		light.distance_fade_length = 5 * cell
		Parts.add(parent, light, "Lamp%d" % parent.get_child_count())
		Parts.add_mesh(light, "Lantern", lantern, null)


## Returns a glass between two iron caps, on a rod that reaches so far up.
func _lantern(cell: float, drop: float) -> ArrayMesh:
	var glass := StandardMaterial3D.new()
	glass.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	glass.albedo_color = lamp_color.lightened(0.55)
	var iron := StandardMaterial3D.new()
	iron.albedo_color = Color(0.12, 0.1, 0.09)
	var mesh := ArrayMesh.new()
	# Each part's material, its radii at the top and the bottom, its height, and the height of its middle.
	for part in [
		[glass, 0.045, 0.032, 0.1, 0.0], [iron, 0.008, 0.06, 0.04, 0.07],
		[iron, 0.038, 0.01, 0.02, -0.06], [iron, 0.005, 0.005, drop / cell, drop / cell / 2],
	]:
		var shape := CylinderMesh.new()
		shape.top_radius = part[1] * cell
		shape.bottom_radius = part[2] * cell
		shape.height = part[3] * cell
		shape.radial_segments = 6
		var surface := SurfaceTool.new()
		surface.append_from(shape, 0, Transform3D(Basis.IDENTITY, Vector3.UP * part[4] * cell))
		surface.set_material(part[0])
		surface.commit(mesh)
	return mesh
