---@meta fieldwork
-- Definitions for the Lua language server, which tools/reference writes from the registry.

---@alias Vector vec|number[]|number
---@alias Colour vec|number[]|string
---@alias Item Field|Item[]|number|string|vec|false

---@class Field
---@operator add(Field): Field
---@operator sub(Field): Field
---@operator mul(Field): Field
local Field = {}

---@class Points
---@operator len: integer
local Points = {}

---@alias Operand Column|vec|number|boolean|string|table

---@class Column
---@field x Column
---@field y Column
---@field z Column
---@field w Column
---@operator add(Operand): Column
---@operator sub(Operand): Column
---@operator mul(Operand): Column
---@operator div(Operand): Column
---@operator idiv(Operand): Column
---@operator mod(Operand): Column
---@operator pow(Operand): Column
---@operator band(Operand): Column
---@operator bor(Operand): Column
---@operator bxor(Operand): Column
---@operator concat(Operand): Column
---@operator bnot: Column
---@operator unm: Column
---@operator len: integer
local Column = {}

---@class Spline
---@field length fun(self: Spline): number
---@field at fun(self: Spline, distance: number): vec, vec, vec, vec
---@field tube fun(self: Spline, radius: number): Field

---@class vec
---@field x number
---@field y number
---@field z number
---@operator add(Vector): vec
---@operator sub(Vector): vec
---@operator mul(Vector): vec
---@operator div(Vector): vec
---@operator unm: vec
local Vec = {}

---@class Mask
---@operator add(Mask|number): Mask
---@operator sub(Mask|number): Mask
---@operator mul(Mask|number): Mask
---@operator div(Mask|number): Mask
---@operator pow(Mask|number): Mask
---@operator unm: Mask
local Mask = {}

---@class Species
---@class Recipe
---@class Biome
local Biome = {}

---@class Part

---@class Simulation
local Simulation = {}

---@class Scene

---@class Light

---@class LightParts
---@field colour? Colour
---@field strength? number

---@class SunParts: LightParts
---@field direction? Vector
---@field azimuth? number
---@field elevation? number
---@field size? number

---@class PointLightParts: LightParts
---@field position Vector
---@field radius? number

---@class AreaLightParts: LightParts
---@field position Vector
---@field target? Vector
---@field direction? Vector
---@field size? Vector|number

---@class CameraParts
---@field eye? Vector
---@field target? Vector
---@field fov? number
---@field orthographic? boolean
---@field height? number
---@field aperture? number
---@field focus? number
---@field shutter? number

---@class SceneParts
---@field [integer] Item|Light
---@field [string] any The settings that `fieldwork info` lists.
---@field camera? CameraParts|fun(time: number): CameraParts
---@field lights? Light[]
---@field points? any A table or a group, which `place` writes.
---@field environment? "studio"|"sky"|"transparent"|string|Colour
---@field material? "glass"|"ground"|"solid"|"metal"|"clear"
---@field mode? "direct"|"path"
---@field exposure? number
---@field fog? number
---@field refraction? number
---@field shadow? number
---@field shadow_step? number

---@class ParamOptions
---@field min? number
---@field max? number
---@field help? string
---@field choices? string[]
---@field type? "number"|"integer"|"boolean"|"colour"|"vector"|"choice"|"path"|"text"

---@class NoiseOptions
---@field octaves? integer # How many layers of finer and finer detail. Default: 4.
---@field persistence? number # Each octave's amplitude over that of the one before. More is rougher. Default: 0.5.
---@field seed? integer # Picks another pattern. Default: 0.
---@field kind? "gradient"|"value"|"cellular" # Rolling, blocky or pitted. Default: "gradient".
---@field lacunarity? number # Each octave's frequency over that of the one before. Default: 2.
---@field ridged? boolean # Fold each octave into sharp crests. Default: false.
---@field warp? number # How far more noise swirls the pattern, in sizes of its largest features. Default: 0.

---Declares a parameter that `-D name=value` sets, and returns its value. The options are `min`, `max`, `help`, `choices` and `type`.
---@param name string
---@param default any
---@param options? ParamOptions
---@return any
function param(name, default, options) end

---A field and how to show it: `camera`, `lights`, `environment`, `material`, `mode`, `exposure`, `fog` and the other settings of docs/lighting.md.
---@param parts SceneParts
---@return Scene
function scene(parts) end

---A distant lamp for a scene: the `direction` that it shines in, or its `azimuth` and `elevation`; `size` in degrees, `colour` and `strength`.
---@param parts SunParts
---@return Light
function sun_light(parts) end

---A lamp that shines all round: `position`, `radius`, `colour` and `strength`.
---@param parts PointLightParts
---@return Light
function point_light(parts) end

---A rectangle that shines: `position`, `target` or `direction`, `size = {width, height}`, `colour` and `strength`.
---@param parts AreaLightParts
---@return Light
function area_light(parts) end

---What the module NAME.lua beside the script returns. It runs once.
---@param name string
---@return any
function require(name) end

---A table of points, from named columns such as `position`, `radius` and `colour`. Each is a list, a column, or one value for all. A number in front gives the count of rows.
---@param columns table|integer
---@param more? table
---@return Points
function points(columns, more) end

---A lattice of points about a `center`, from its `count` or its `size`, and its `spacing`. Two numbers are x and z.
---@param options table
---@return Points
function grid(options) end

---The table in a CSV, TSV, JSON, PLY, XYZ, PDB or VTK file. Options: `up`, `model` and `altloc`.
---@param path string
---@param options? table
---@return Points
function read_points(path, options) end

---A column, or parts of one such as "position.x". With no name, the one written last.
---@param name? string
---@return Column
function Points:get(name) end

---Each row's number, from 0.
---@return Column
function Points:index() end

---The table with a column or a part set to a column, a list or one value for all. `default` fills its gaps in a merge.
---@param name string
---@param values Operand|function
---@param options? table
---@return Points
function Points:set(name, values, options) end

---The same, where a short list repeats and a long one is cut.
---@param name string
---@param values Operand|function
---@param options? table
---@return Points
function Points:add(name, values, options) end

---The table with a column remapped, in place or `into` another.
---@param name string
---@param options table
---@return Points
function Points:remap(name, options) end

---The table without these columns.
---@param names string|string[]
---@return Points
function Points:delete(names) end

---The table with only these columns, in this order.
---@param names string|string[]
---@return Points
function Points:keep(names) end

---The table with a column renamed.
---@param name string
---@param new_name string
---@return Points
function Points:rename(name, new_name) end

---One table with all the rows and all the columns of tables and groups.
---@param ... Points|Points[]
---@return Points
function merge(...) end

---One group of the tables of tables and groups.
---@param ... Points|Points[]
---@return Points
function gather(...) end

---The same as `merge`.
---@param ... Points
---@return Points
function Points:merge(...) end

---The rows where a column is true, and the rest.
---@param condition Column|string|function
---@return Points, Points
function Points:filter(condition) end

---The rows, or a group's tables, that a selection such as "1:5,-1" names, and the rest.
---@param selection string|integer
---@return Points, Points
function Points:pick(selection) end

---The same, on the rows of each of a group's tables.
---@param selection string|integer
---@return Points, Points
function Points:pick_rows(selection) end

---The first row with each value of some columns, or of them all; and the duplicates.
---@param by? string|Column|table
---@return Points, Points
function Points:unique(by) end

---The rows in order of one or more columns. Ties keep their order. It takes `descending`.
---@param by? string|Column|table
---@param options? table
---@return Points
function Points:sort(by, options) end

---A group with a table for each value of one or more columns. `index` names a column for each table's number.
---@param by? string|Column|table
---@param options? table
---@return Points
function Points:partition(by, options) end

---A group of what a function gives for each table, its number and its name. Nil leaves one out.
---@param call function
---@return Points
function Points:map(call) end

---One row, numbered from 0, with each column by its name. -1 is the last.
---@param index integer
---@return table
function Points:row(index) end

---One value, from row 0 unless given.
---@param name string
---@param row? integer
---@return any
function Points:value(name, row) end

---The rows, of all of a group's tables. `#group` counts tables.
---@return integer
function Points:count() end

---One table of a group, by its number from 0 or by the value that `partition` named it after.
---@param index integer|string
---@return Points
function Points:table(index) end

---Whether it stores this column.
---@param name string
---@return boolean
function Points:has(name) end

---The names of its columns.
---@return string[]
function Points:columns() end

---One value, from row 0 unless given.
---@param row? integer
---@return any
function Column:value(row) end

---Its values, as a list.
---@return any[]
function Column:list() end

---Its rows, as does `#column`.
---@return integer
function Column:count() end

---Its type, such as "float" or "vector3".
---@return string
function Column:kind() end

---A random number or vector for each point, from its seed, from `min` up to `max`. It takes `integer` and `seed`.
---@param min? Operand|table
---@param max? Operand
---@param options? table
---@return Column
function Points:random(min, max, options) end

---One of a list for each point, at random. It takes `weights` and `seed`.
---@param list any[]
---@param options? table
---@return Column
function Points:choose(list, options) end

---Smooth noise at each number or vector. It takes `frequency`, and the options of the noises.
---@param options? table
---@return Column
function Column:noise(options) end

---Maps the range `from` to the range `to`, or along a `curve`, or to `random` values.
---@param options table
---@return Column
function Column:remap(options) end

---A column's "sum", "average", "min", "max" or "join". For a group, a column with one value for each table.
---@param column string|Column
---@param how string
---@param separator? string
---@return any
function Points:reduce(column, how, separator) end

---The sum of its values.
---@return any
function Column:sum() end

---Their mean.
---@return any
function Column:average() end

---They all, in one string.
---@param separator? string
---@return any
function Column:join(separator) end

---The size, without the sign.
---@return Column
function Column:abs() end

----1, 0 or 1.
---@return Column
function Column:sign() end

---The square root.
---@return Column
function Column:sqrt() end

---e to this power.
---@return Column
function Column:exp() end

---The logarithm, natural unless a base is given.
---@param base? Operand
---@return Column
function Column:log(base) end

---The lesser in each row. With no `other`, the least value.
---@param other? Operand
---@return Column
function Column:min(other) end

---The greater in each row. With no `other`, the greatest value.
---@param other? Operand
---@return Column
function Column:max(other) end

---Held between two ends, 0 and 1 unless given.
---@param low? Operand
---@param high? Operand
---@return Column
function Column:clamp(low, high) end

---Part of the way to another value or rotation.
---@param to Operand
---@param share Operand
---@return Column
function Column:mix(to, share) end

---0 below the edge, and otherwise 1.
---@param edge Operand
---@return Column
function Column:step(edge) end

---Rises smoothly from 0 to 1 between two ends.
---@param from? Operand
---@param to? Operand
---@return Column
function Column:smoothstep(from, to) end

---Rounded down.
---@return Column
function Column:floor() end

---Rounded up.
---@return Column
function Column:ceil() end

---The nearest whole number, with halves away from zero.
---@return Column
function Column:round() end

---Rounded toward zero.
---@return Column
function Column:trunc() end

---What is left above the floor.
---@return Column
function Column:fract() end

---The sine, of radians.
---@return Column
function Column:sin() end

---The cosine, of radians.
---@return Column
function Column:cos() end

---The tangent, of radians.
---@return Column
function Column:tan() end

---The arc sine, in radians.
---@return Column
function Column:asin() end

---The arc cosine, in radians.
---@return Column
function Column:acos() end

---The arc tangent, in radians.
---@return Column
function Column:atan() end

---The angle of (x, this column), in radians.
---@param x Operand
---@return Column
function Column:atan2(x) end

---Degrees, from radians.
---@return Column
function Column:deg() end

---Radians, from degrees.
---@return Column
function Column:rad() end

---Whether it is equal.
---@param other Operand
---@return Column
function Column:eq(other) end

---Whether it differs.
---@param other Operand
---@return Column
function Column:ne(other) end

---Whether it is less.
---@param other Operand
---@return Column
function Column:lt(other) end

---Whether it is less or equal.
---@param other Operand
---@return Column
function Column:le(other) end

---Whether it is greater.
---@param other Operand
---@return Column
function Column:gt(other) end

---Whether it is greater or equal.
---@param other Operand
---@return Column
function Column:ge(other) end

---Whether it is from `low` up to, but not, `high`.
---@param low Operand
---@param high Operand
---@return Column
function Column:between(low, high) end

---Whether it is neither NaN nor infinite.
---@return Column
function Column:is_finite() end

---`yes` where it is true, and `no` elsewhere.
---@param yes Operand
---@param no Operand
---@return Column
function Column:select(yes, no) end

---Whether a string holds another.
---@param part Operand
---@return Column
function Column:contains(part) end

---Whether a string starts with another.
---@param part Operand
---@return Column
function Column:starts_with(part) end

---As floats.
---@return Column
function Column:float() end

---As integers, rounded toward zero.
---@return Column
function Column:integer() end

---As strings.
---@return Column
function Column:text() end

---A vector's length.
---@return Column
function Column:length() end

---Of length 1. Zero stays zero.
---@return Column
function Column:normalize() end

---The same.
---@return Column
function Column:normalise() end

---The dot product.
---@param other Operand
---@return Column
function Column:dot(other) end

---The cross product.
---@param other Operand
---@return Column
function Column:cross(other) end

---The distance to another point.
---@param other Operand
---@return Column
function Column:distance(other) end

---The degrees between two vectors.
---@param other Operand
---@return Column
function Column:angle(other) end

---Mirrored in the plane with this normal.
---@param normal Operand
---@return Column
function Column:reflect(normal) end

---Turned by a rotation, or about an axis by degrees.
---@param by Operand
---@param angle? Operand
---@return Column
function Column:rotate(by, angle) end

---The rotation that undoes it.
---@return Column
function Column:inverse() end

---Part of the shortest turn to another rotation.
---@param to Operand
---@param share Operand
---@return Column
function Column:slerp(to, share) end

---The degrees that `euler` makes this rotation from.
---@return Column
function Column:to_euler() end

---Rotations about an axis, by degrees.
---@param axis Operand
---@param angle Operand
---@return Column
function axis_angle(axis, angle) end

---The angle of (x, y), in radians.
---@param y Operand
---@param x Operand
---@return Column
function atan2(y, x) end

---Rotations from degrees: a roll about z, then a pitch about x, then a yaw about y.
---@param x Operand
---@param y? Operand
---@param z? Operand
---@return Column
function euler(x, y, z) end

---Rotations that turn +Z to `forward`, with +Y as near to `up` as it can be.
---@param forward Operand
---@param up? Operand
---@return Column
function look_along(forward, up) end

---The shortest turns from one direction to another. With one, from +Y to it.
---@param from Operand
---@param to? Operand
---@return Column
function align(from, to) end

---Rotations from their four parts.
---@param x Operand
---@param y? Operand
---@param z? Operand
---@param w? Operand
---@return Column
function quaternion(x, y, z, w) end

---A vector with operators, from its parts, a table, a colour, or one number for all three.
---@param x Vector|Colour
---@param y? number
---@param z? number
---@return vec
function vec(x, y, z) end

---The number, vector or colour that lies `share` of the way from one to another.
---@param from Vector|Colour
---@param to Vector|Colour
---@param share number
---@return any
function mix(from, to, share) end

---`x`, held between two ends, which are 0 and 1 unless given.
---@param x number
---@param low? number
---@param high? number
---@return number
function clamp(x, low, high) end

---Rises smoothly from 0 to 1 as `x` goes from one end to the other.
---@param from number
---@param to number
---@param x number
---@return number
function smoothstep(from, to, x) end

---A colour, from a hue in degrees, and a saturation and a value from 0 to 1.
---@param hue number
---@param saturation? number
---@param value? number
---@return vec
function hsv(hue, saturation, value) end

---A function of time through keys, each `{TIME, VALUE}` or `{TIME, VALUE, EASE}`. Values are numbers, vectors or colours. `ease` is for keys with none, and `loop = true` repeats.
---@param keys table
---@return fun(time: number): any
function keyframes(keys) end

---Goes from 0 to 1 as `t` does: "linear", "smooth", "in", "out", "in_out", "sine", "back", "elastic", "bounce" or "step".
---@param name string
---@param t number
---@return number
function ease(name, t) end

---A scene's `camera` that moves through keys, each with a `time`, an `ease` and any parts of a camera. Parts beside the keys hold throughout. `curved = true` rounds the path's corners, and `loop = true` repeats.
---@param keys table
---@return fun(time: number): CameraParts
function camera_keys(keys) end

---Smooth noise along a line, the same as GLSL's. It takes `octaves`, `persistence` and `seed`.
---@param x number
---@param options? NoiseOptions
---@return number
function noise1(x, options) end

---Smooth noise from -1 to 1 on a plane. A vector may stand for x and y.
---@param x Vector
---@param y? number|NoiseOptions
---@param options? NoiseOptions
---@return number
function noise2(x, y, options) end

---Smooth noise from -1 to 1 in space. A vector may stand for x, y and z.
---@param x Vector
---@param y? number|NoiseOptions
---@param z? number
---@param options? NoiseOptions
---@return number
function noise3(x, y, z, options) end

---A mask of a heightmap, such as "slope". It is also a method: `land:mask("slope")`.
---@param land Field
---@param name string
---@param options? any
---@param more? any
---@return Mask
function mask(land, name, options, more) end

---Adds a column that holds a mask's value at each point's x and z.
---@param name string
---@param mask Mask
---@return Points
function Points:sample_mask(name, mask) end

---Points `on` a field's surface or `inside` it, by `count`, `density` or `spacing`. Also `bounds`, `mask`, `falloff`, `invert`, `max_slope`, `upright`, `spin`, `resolution` and `seed`.
---@param options table
---@return Points
function scatter(options) end

---A path through a list of vectors, or through `points`. It may be `smooth` and `closed`. Its methods are `length()`, `at(distance)` and `tube(radius)`.
---@param options table
---@return Spline
function spline(options) end

---Points on a `path`, by `count` or `spacing`, with +X along it. Also `fit`, `start`, `offset` and `upright`.
---@param options table
---@return Points
function along(options) end

---Fills a `path` with `modules` by a `rule`, such as "post, [panel, post]*". Also `fit`, `corners`, `offset`, `upright` and `seed`.
---@param options table
---@return Points
function grammar(options) end

---Each `source` point in the frame of each `target` point. `rotation`, `scale`, `colour` and `seed` come from "both", "source" or "target". Also `inherit`, `groups`, `source_index` and `target_index`.
---@param options table
---@return Points
function copy_points(options) end

---Moves each `source` point a `weight` of the way to one `target` within `radius`. The `mode` is "closest", or the "min" or "max" of an `attribute`. Also `source_weight`, `target_weight`, `drop` and `index`.
---@param options table
---@return Points
function attract(options) end

---The points that are in none of some fields or other points' bounds, and the rest. The `mode` "density" scales density instead. Also `falloff` and `by`.
---@param others any
---@param options? table
---@return Points, Points
function Points:difference(others, options) end

---The points that are in any of them, and the rest. An empty table empties the result, unless `ignore_empty` is set.
---@param others any
---@param options? table
---@return Points, Points
function Points:intersection(others, options) end

---Points whose bounds do not overlap, and the rest. It will `keep` the "largest", "smallest", "first" or "random". Also `by`, `round` and `seed`.
---@param options? table
---@return Points, Points
function Points:prune(options) end

---Adds each point's `distance` from a field, and its `normal`. Options: `exact`, `clearance` and `align`.
---@param field Field
---@param options? table
---@return Points
function Points:distance(field, options) end

---The same, and moves each point to the nearest surface. Adds `hit`.
---@param field Field
---@param options? table
---@return Points
function Points:project(field, options) end

---Moves each point straight down onto a field, or up from inside it. Adds `hit`.
---@param field Field
---@param options? table
---@return Points
function Points:drop(field, options) end

---Moves each point along `direction`, or its `dx`, `dy` and `dz`, onto a field. Adds `hit`.
---@param field Field
---@param options? table
---@return Points
function Points:ray(field, options) end

---Adds `fits`: whether a ball round the point is wholly outside a field.
---@param field Field
---@param radius number
---@param options? table
---@return Points
function Points:clearance(field, radius, options) end

---Runs GLSL `code` on each row, with columns as variables, and gives the rows that it kept and those that it dropped. Also new `columns`, `fields`, `params` and `seed`.
---@param options table|string
---@return Points, Points
function Points:kernel(options) end

---A kind of plant or rock, for a biome. See docs/biomes.md.
---@param settings table
---@return Species
function species(settings) end

---A chain of species, and where they grow.
---@param settings table
---@return Recipe
function recipe(settings) end

---A heightmap, planted by recipes. It can be returned, or put in a scene.
---@param settings table
---@return Biome
function biome(settings) end

---Brings points into the scene from a heightmap's map, where x is east, y north and z up. With `degrees`, they are longitudes and latitudes.
---@param land Field
---@param options? table
---@return Points
function Points:from_map(land, options) end

---The reverse of `from_map`.
---@param land Field
---@param options? table
---@return Points
function Points:to_map(land, options) end

---The least and the greatest corner of a box that holds it. For a 2D shape their z is 0.
---@return vec, vec
function Field:bounds() end

---As `mask(land, name)`.
---@param name string
---@param options? any
---@param more? any
---@return Mask
function Field:mask(name, options, more) end

---Its value at a place.
---@param x Vector
---@param z? number
---@return number
function Mask:at(x, z) end

---Its least and its greatest value on the terrain.
---@return number, number
function Mask:range() end

---Its terrain's columns and rows, and the metres between them along x and z.
---@return integer, integer, number, number
function Mask:grid() end

---The value that so much of the terrain, from 0 to 1, lies below.
---@param share number
---@return number
function Mask:quantile(share) end

---A terrain that has its values for heights.
---@return Field
function Mask:heightmap() end

---Its instances, as a group with a table for each species.
---@return Points
function Biome:points() end

---A species' viability, or another of its overlays.
---@param name string
---@return Mask
function Biome:mask(name) end

---Its particles at a time in seconds. `blobs` takes them without their leaving the GPU.
---@param time number
---@return Points
function Simulation:at(time) end

---Its length.
---@return number
function Vec:length() end

---The vector of length 1 that points the same way.
---@return vec
function Vec:normalize() end

---The dot product.
---@param other Vector
---@return number
function Vec:dot(other) end

---The cross product.
---@param other Vector
---@return vec
function Vec:cross(other) end

---The vector, turned about an axis.
---@param axis Vector
---@param degrees number
---@return vec
function Vec:rotate(axis, degrees) end

---Its x, y and z.
---@return number, number, number
function Vec:unpack() end

---@class sphere_params
---@field [integer] Item
---@field radius? number # Its radius. Default: 1.
---@field center? Vector # Its centre. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---A ball.
---@param params? sphere_params|Item
---@param ... sphere_params|Item
---@return Field
function sphere(params, ...) end

---@class box_params
---@field [integer] Item
---@field size? Vector # Its full width, height and depth. Default: {1, 1, 1}.
---@field center? Vector # Its centre. Default: {0, 0, 0}.
---@field rounding? number # The radius of its edges, as far as its size allows. Default: 0.
---@field frame? number # Above zero, only bars this thick remain along its edges. Default: 0.
---@field colour? Colour # Paints it.

---A box along the axes: solid or a frame, sharp or rounded.
---@param params? box_params|Item
---@param ... box_params|Item
---@return Field
function box(params, ...) end

---@class plane_params
---@field [integer] Item
---@field normal? Vector # The way out of it. Default: {0, 1, 0}.
---@field center? Vector # A point on the plane. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---All of space on one side of a plane.
---@param params? plane_params|Item
---@param ... plane_params|Item
---@return Field
function plane(params, ...) end

---@class capsule_params
---@field [integer] Item
---@field radius? number # Its radius. Default: 0.5.
---@field height? number # The length of its straight part. Default: 1.
---@field center? Vector # The middle of its axis. Default: {0, 0, 0}.
---@field from? Vector # Where its axis starts. With `to`, it replaces `center` and `height`.
---@field to? Vector # Where its axis ends. Default: it stands along +Y.
---@field colour? Colour # Paints it.

---Everything within a radius of a line segment.
---@param params? capsule_params|Item
---@param ... capsule_params|Item
---@return Field
function capsule(params, ...) end

---@class cylinder_params
---@field [integer] Item
---@field radius? number # Its radius. Default: 1.
---@field height? number # From end to end. Default: 2.
---@field center? Vector # The middle of its axis. Default: {0, 0, 0}.
---@field from? Vector # Where its axis starts. With `to`, it replaces `center` and `height`.
---@field to? Vector # Where its axis ends. Default: it stands along +Y.
---@field rounding? number # The radius of its rims, as far as its size allows. Default: 0.
---@field colour? Colour # Paints it.

---A cylinder with flat ends.
---@param params? cylinder_params|Item
---@param ... cylinder_params|Item
---@return Field
function cylinder(params, ...) end

---@class cone_params
---@field [integer] Item
---@field radius? number # Of its base. Default: 1.
---@field height? number # From its base to its top. Default: 2.
---@field center? Vector # The middle of its axis. Default: {0, 0, 0}.
---@field from? Vector # Where its axis starts. With `to`, it replaces `center` and `height`.
---@field to? Vector # Where its axis ends. Default: it stands along +Y.
---@field top_radius? number # Of its top. Zero is a point. Default: 0.
---@field colour? Colour # Paints it.

---A cone, pointed or cut off.
---@param params? cone_params|Item
---@param ... cone_params|Item
---@return Field
function cone(params, ...) end

---@class round_cone_params
---@field [integer] Item
---@field radius? number # Of the ball at its base. Default: 1.
---@field height? number # Between the centres of the balls. Default: 2.
---@field center? Vector # The middle of its axis. Default: {0, 0, 0}.
---@field from? Vector # Where its axis starts. With `to`, it replaces `center` and `height`.
---@field to? Vector # Where its axis ends. Default: it stands along +Y.
---@field top_radius? number # Of the ball at its top. Default: 0.5.
---@field colour? Colour # Paints it.

---Two balls and the cone that joins them.
---@param params? round_cone_params|Item
---@param ... round_cone_params|Item
---@return Field
function round_cone(params, ...) end

---@class torus_params
---@field [integer] Item
---@field radius? number # From its centre to the middle of the tube. Default: 1.
---@field tube_radius? number # Of the tube itself. Default: 0.25.
---@field center? Vector # Its centre. Default: {0, 0, 0}.
---@field angle? number # Degrees of arc, half on each side of +Z. Default: 360.
---@field colour? Colour # Paints it.

---A ring round the Y axis, or an arc of one with round ends.
---@param params? torus_params|Item
---@param ... torus_params|Item
---@return Field
function torus(params, ...) end

---@class link_params
---@field [integer] Item
---@field radius? number # Of its bends, to the middle of the tube. Default: 0.5.
---@field tube_radius? number # Of the tube itself. Default: 0.2.
---@field height? number # The length of its straight sides. Default: 1.
---@field center? Vector # Its centre. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---A link of a chain, upright in the XY plane.
---@param params? link_params|Item
---@param ... link_params|Item
---@return Field
function link(params, ...) end

---@class ellipsoid_params
---@field [integer] Item
---@field radius? Vector # Its radii along x, y and z. Default: {1, 0.5, 0.75}.
---@field center? Vector # Its centre. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---A ball with its own radius along each axis.
---@param params? ellipsoid_params|Item
---@param ... ellipsoid_params|Item
---@return Field
function ellipsoid(params, ...) end

---@class prism_params
---@field [integer] Item
---@field radius? number # From its axis to its corners. Default: 1.
---@field height? number # From end to end. Default: 2.
---@field sides? integer # How many upright faces it has. Default: 6.
---@field center? Vector # Its centre. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---An upright prism on a regular polygon, with a face towards +Z.
---@param params? prism_params|Item
---@param ... prism_params|Item
---@return Field
function prism(params, ...) end

---@class pyramid_params
---@field [integer] Item
---@field size? Vector # The width of its base, its height, and the depth of its base. Default: {2, 1.5, 2}.
---@field center? Vector # The point halfway up its axis. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---A pyramid on a rectangular base.
---@param params? pyramid_params|Item
---@param ... pyramid_params|Item
---@return Field
function pyramid(params, ...) end

---@class octahedron_params
---@field [integer] Item
---@field radius? number # From its centre to its corners. Default: 1.
---@field center? Vector # Its centre. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---A regular octahedron with its corners on the axes.
---@param params? octahedron_params|Item
---@param ... octahedron_params|Item
---@return Field
function octahedron(params, ...) end

---@class bezier_params
---@field [integer] Item
---@field radius? number # Of the tube. Default: 0.2.
---@field from? Vector # Where it starts. Default: {-1, 0, 0}.
---@field control? Vector # Where the tangents at its ends meet. Default: {0, 2, 0}.
---@field to? Vector # Where it ends. Default: {1, 0, 0}.
---@field colour? Colour # Paints it.

---A tube with round ends along a quadratic Bezier curve.
---@param params? bezier_params|Item
---@param ... bezier_params|Item
---@return Field
function bezier(params, ...) end

---@class gyroid_params
---@field [integer] Item
---@field size? number # The length after which it repeats. Default: 1.
---@field thickness? number # Of the wall, where it is thinnest. Default: a tenth of the size.
---@field center? Vector # A point in the middle of the wall. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---An endless curved wall that splits space in two. Intersect it with a shape.
---@param params? gyroid_params|Item
---@param ... gyroid_params|Item
---@return Field
function gyroid(params, ...) end

---@class circle_params
---@field [integer] Item
---@field radius? number # Its radius. Default: 1.
---@field center? Vector # Its centre. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---A disc in the XY plane.
---@param params? circle_params|Item
---@param ... circle_params|Item
---@return Field
function circle(params, ...) end

---@class rectangle_params
---@field [integer] Item
---@field size? Vector # Its full width and height. The z is ignored. Default: {1, 1, 0}.
---@field center? Vector # Its centre. Default: {0, 0, 0}.
---@field rounding? number # The radius of its corners, as far as its size allows. Default: 0.
---@field colour? Colour # Paints it.

---A rectangle in the XY plane.
---@param params? rectangle_params|Item
---@param ... rectangle_params|Item
---@return Field
function rectangle(params, ...) end

---@class polygon_params
---@field [integer] Item
---@field points? table # Its corners, as {{x, y}, ...}, in order either way round.
---@field holes? table # A list of such lists, each of which is cut out.
---@field fill? "nonzero"|"evenodd" # What is inside where the outline crosses itself, as in SVG. Default: "nonzero".
---@field center? Vector # Where the origin of its points lies. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---A polygon in the XY plane, which may have holes.
---@param params? polygon_params|Item
---@param ... polygon_params|Item
---@return Field
function polygon(params, ...) end

---@class svg_params
---@field [integer] Item
---@field file? string # An SVG file.
---@field size? number # The length of the drawing's longer side, whatever its page. Default: 1.
---@field center? Vector # Where the middle of the drawing lies. Default: {0, 0, 0}.
---@field keep_white? boolean # White paint is part of the shape, rather than paper. Default: false.
---@field colour? Colour # Paints it.

---What an SVG file paints, as an outline in the XY plane.
---@param params? svg_params|Item
---@param ... svg_params|Item
---@return Field
function svg(params, ...) end

---@class text_params
---@field [integer] Item
---@field text? string # What it says. It may have several lines.
---@field size? number # The font's em. Capitals are about 0.7 of it. Default: 1.
---@field center? Vector # Its anchor: as `align` says, and halfway up the capitals. Default: {0, 0, 0}.
---@field font? string # A TrueType or OpenType file. Default: DejaVu Sans Bold.
---@field align? "left"|"center"|"right" # The part of each line that lies at the anchor. Default: "center".
---@field spacing? number # Ems added between letters. Those that overlap merge. Default: 0.
---@field line_spacing? number # Times the font's own distance between lines. Default: 1.
---@field colour? Colour # Paints it.

---Letters in the XY plane, to be read from +Z.
---@param params? text_params|Item
---@param ... text_params|Item
---@return Field
function text(params, ...) end

---@class extrude_params
---@field [integer] Item
---@field depth? number # Its thickness along z, half on each side of zero. Default: 0.2.
---@field bevel? number # The radius of its front and back edges, up to half the depth. Default: 0.
---@field colour? Colour # Paints it.

---Gives a 2D shape depth along z.
---@param params? extrude_params|Item
---@param ... extrude_params|Item
---@return Field
function extrude(params, ...) end

---Gives a 2D shape depth along z.
---@param params? extrude_params|Item
---@param ... extrude_params|Item
---@return Field
function Field:extrude(params, ...) end

---@class revolve_params
---@field [integer] Item
---@field radius? number # Moves the shape this far along x first. What is then left of the axis is unused. Default: 0.
---@field colour? Colour # Paints it.

---Sweeps a 2D shape round the Y axis.
---@param params? revolve_params|Item
---@param ... revolve_params|Item
---@return Field
function revolve(params, ...) end

---Sweeps a 2D shape round the Y axis.
---@param params? revolve_params|Item
---@param ... revolve_params|Item
---@return Field
function Field:revolve(params, ...) end

---@class blobs_params
---@field [integer] Item
---@field points? Points # The spheres: x, y, z, and optionally radius, colour and what a material has.
---@field blend? number # How near spheres start to merge, in metres. Default: the median radius, or 2.5 radii where the points have none.
---@field radius? number # The radius, where the points have none. Default: 0.66 of their spacing.
---@field colour? Colour # The colour, where the points have none. Default: {0.25, 0.7, 0.95}.
---@field preset? "gold"|"silver"|"copper"|"brass"|"aluminium"|"steel"|"chrome"|"glass"|"frosted_glass"|"water"|"ice"|"diamond"|"wax"|"plastic"|"ceramic"|"rubber"|"clay"|"matt"|"quick" # A named material to start from. Other parameters change it.
---@field metallic? number # 1 for bare metal. Default 0.
---@field roughness? number # From polished to matt. Default: 1, less the transmission.
---@field emission? Vector # The light that it gives off, as linear red, green and blue. Default 0.
---@field transmission? number # The share of the light that goes through: 1 for glass. Default 0.
---@field ior? number # The index of refraction. Default 1.5.
---@field absorption? Vector # Over d metres inside, exp(-absorption * d) of red, green and blue is left. Default 0.
---@field dispersion? number # How far colours part: 20 over the Abbe number. Default 0.
---@field quick? number # The share of the quick look of refraction and accumulation. Default 0.

---Spheres that merge into metaballs, whatever their order.
---@param params? blobs_params|Item
---@param ... blobs_params|Item
---@return Field
function blobs(params, ...) end

---@class heightmap_params
---@field [integer] Item
---@field file? string # The file of heights.
---@field cell? number # Metres between samples. Default: the file's, or 1.
---@field height? number # Metres at white. Default: the file's real heights, if it has any.
---@field encoding? "grey"|"mapbox"|"terrarium" # How colours hold heights. Default: told from the pixels.
---@field solid? boolean # Give it vertical sides and a base. Otherwise it is the top alone. Default: true.
---@field guess_cell? boolean # If a map tile states no cell, pick one that gives natural slopes. Default: false.
---@field smooth? boolean # Smooth the terraces of a file with few levels, by half a level at most. Default: false.
---@field texture? string # An image of the same ground, north up, to drape over it.
---@field ramp? table # Colours by height, as {{metres, colour}, ...}. Default: meadow to snow.
---@field steep_colour? Colour # The colour of ground that is steeper than `steep_angle`.
---@field steep_angle? number # The slope, in degrees, at which half of `steep_colour` shows. Default: 38.
---@field colour? Colour # Paints it.

---A terrain: the triangles between a grid of heights.
---@param params? heightmap_params|Item
---@param ... heightmap_params|Item
---@return Field
function heightmap(params, ...) end

---@class terrain_params
---@field [integer] Item
---@field size? number # The length of each side, from the origin along +x and +z. Default: 8000.
---@field height? number # Of the highest peak; the lowest point is at 0. Default: an eighth of `size`.
---@field samples? integer # Heights along each side. Default: 513.
---@field spacing? number # About how far apart the main ridges are. Default: half of `size`.
---@field valleys? number # The power that heights are raised to. More gives broader, smoother valleys. Default: 2.5.
---@field octaves? integer # How many layers of finer and finer detail. Default: 8.
---@field persistence? number # Each octave's amplitude over that of the one before. More is rougher. Default: 0.44.
---@field seed? integer # Picks another pattern. Default: 0.
---@field kind? "gradient"|"value"|"cellular" # Rolling, blocky or pitted. Default: "gradient".
---@field lacunarity? number # Each octave's frequency over that of the one before. Default: 2.
---@field ridged? boolean # Fold each octave into sharp crests. Default: true.
---@field warp? number # How far more noise swirls the pattern, in sizes of its largest features. Default: 0.15.
---@field texture? string # An image of the same ground, north up, to drape over it.
---@field ramp? table # Colours by height, as {{metres, colour}, ...}. Default: meadow to snow.
---@field steep_colour? Colour # The colour of ground that is steeper than `steep_angle`.
---@field steep_angle? number # The slope, in degrees, at which half of `steep_colour` shows. Default: 38.
---@field colour? Colour # Paints it.

---A square of mountains: a heightmap made from noise.
---@param params? terrain_params|Item
---@param ... terrain_params|Item
---@return Field
function terrain(params, ...) end

---@class glsl_params
---@field [integer] Item
---@field code? string # GLSL that defines `float field(vec3 p)`, which is negative inside.
---@field bounds? table # {MIN, MAX}: the corners of the box that it is cut to. Default: -1 to 1, or a search in a file.
---@field params? table # Numbers, vectors and booleans that the code reads by name.
---@field lipschitz? number # The most that the value changes in a metre. Raise it if there are holes. Default: 1, or measured in a file.
---@field file? string # A shader's file, in place of `code`. `params` sets its uniforms.
---@field field? string # The function to take from the file. Default: field, map or sdf.
---@field time? number # What the file reads as iTime or u_time. Default: 0.
---@field include? string # A further folder for the file's #include.
---@field colour? Colour # Paints it.

---A function of your own, in GLSL.
---@param params? glsl_params|Item
---@param ... glsl_params|Item
---@return Field
function glsl(params, ...) end

---@class mesh_params
---@field [integer] Item
---@field file? string # An OBJ, STL, PLY, glTF, GLB or FBX file.
---@field colour? Colour # The colour, where the vertices have none. Default: {0.7, 0.67, 0.62}.
---@field up? "y"|"z" # The axis that is up in the file. Default: "y".

---The solid that a mesh's triangles surround, holes and all.
---@param params? mesh_params|Item
---@param ... mesh_params|Item
---@return Field
function mesh(params, ...) end

---@class image_params
---@field [integer] Item
---@field file? string # A mask, or a texture from bake --mode signed.
---@field size? number # The length of the image's longer side. Default: 1.
---@field center? Vector # Where the middle of the image lies. Default: {0, 0, 0}.
---@field channel? "auto"|"alpha"|"brightness"|"red"|"green"|"blue" # The channel of a mask that holds the shape. Default: "auto".
---@field threshold? number # A mask is inside above this, and a texture below. Default: 0.5, or 0 texels.
---@field invert? boolean # Swap inside and outside, within the image. Default: false.
---@field colour? Colour # Paints it.

---The shape in a mask or a signed texture, upright in the xy plane.
---@param params? image_params|Item
---@param ... image_params|Item
---@return Field
function image(params, ...) end

---@class volume_params
---@field [integer] Item
---@field file? string # A volume of distances, such as `bake` writes.
---@field voxel? number # Metres between voxels. Default: the file's, or its values' slope.
---@field solid? boolean # Measure also to where the inside is cut off, as by the box. Default: true.
---@field colour? Colour # Paints it.

---A baked volume: distances on a grid, interpolated.
---@param params? volume_params|Item
---@param ... volume_params|Item
---@return Field
function volume(params, ...) end

---@class instances_params
---@field [integer] Item
---@field points? Points # A table or a group: position, and optionally rotation, scale and colour.
---@field shape? table # A field, or a table of fields by name. From C the fields are the children, and this lists their names.
---@field by? string # The column that names each row's shape. Default: "asset".
---@field colour? Colour # Paints it.

---A copy of a shape at each row of a table, turned, scaled and coloured.
---@param params? instances_params|Item
---@param ... instances_params|Item
---@return Field
function instances(params, ...) end

---A copy of a shape at each row of a table, turned, scaled and coloured.
---@param params? instances_params|Item
---@param ... instances_params|Item
---@return Field
function Field:instances(params, ...) end

---@class union_params
---@field [integer] Item
---@field colour? Colour # Paints it.

---What is inside any of the fields.
---@param params? union_params|Item
---@param ... union_params|Item
---@return Field
function union(params, ...) end

---What is inside any of the fields.
---@param params? union_params|Item
---@param ... union_params|Item
---@return Field
function Field:union(params, ...) end

---@class intersection_params
---@field [integer] Item
---@field colour? Colour # Paints it.

---What is inside all of the fields.
---@param params? intersection_params|Item
---@param ... intersection_params|Item
---@return Field
function intersection(params, ...) end

---What is inside all of the fields.
---@param params? intersection_params|Item
---@param ... intersection_params|Item
---@return Field
function Field:intersection(params, ...) end

---@class difference_params
---@field [integer] Item
---@field colour? Colour # Paints it.

---The first field, less the others.
---@param params? difference_params|Item
---@param ... difference_params|Item
---@return Field
function difference(params, ...) end

---The first field, less the others.
---@param params? difference_params|Item
---@param ... difference_params|Item
---@return Field
function Field:difference(params, ...) end

---@class smooth_union_params
---@field [integer] Item
---@field blend? number # How near surfaces start to merge. Default: half their typical radius.
---@field ordered? boolean # Blend two at a time, from the first, as most shaders do. Default: false.
---@field colour? Colour # Paints it.

---A union whose fields merge, whatever their order.
---@param params? smooth_union_params|Item
---@param ... smooth_union_params|Item
---@return Field
function smooth_union(params, ...) end

---A union whose fields merge, whatever their order.
---@param params? smooth_union_params|Item
---@param ... smooth_union_params|Item
---@return Field
function Field:smooth_union(params, ...) end

---@class smooth_intersection_params
---@field [integer] Item
---@field blend? number # How near surfaces start to merge. Default: half their typical radius.
---@field ordered? boolean # Blend two at a time, from the first, as most shaders do. Default: false.
---@field colour? Colour # Paints it.

---An intersection with rounded edges.
---@param params? smooth_intersection_params|Item
---@param ... smooth_intersection_params|Item
---@return Field
function smooth_intersection(params, ...) end

---An intersection with rounded edges.
---@param params? smooth_intersection_params|Item
---@param ... smooth_intersection_params|Item
---@return Field
function Field:smooth_intersection(params, ...) end

---@class smooth_difference_params
---@field [integer] Item
---@field blend? number # How near surfaces start to merge. Default: half their typical radius.
---@field ordered? boolean # Blend two at a time, from the first, as most shaders do. Default: false.
---@field colour? Colour # Paints it.

---A difference with rounded edges.
---@param params? smooth_difference_params|Item
---@param ... smooth_difference_params|Item
---@return Field
function smooth_difference(params, ...) end

---A difference with rounded edges.
---@param params? smooth_difference_params|Item
---@param ... smooth_difference_params|Item
---@return Field
function Field:smooth_difference(params, ...) end

---@class chamfer_union_params
---@field [integer] Item
---@field size? number # How far the flat reaches along each face. Default: a quarter of their typical radius.
---@field colour? Colour # Paints it.

---A union with a flat across each crease.
---@param params? chamfer_union_params|Item
---@param ... chamfer_union_params|Item
---@return Field
function chamfer_union(params, ...) end

---A union with a flat across each crease.
---@param params? chamfer_union_params|Item
---@param ... chamfer_union_params|Item
---@return Field
function Field:chamfer_union(params, ...) end

---@class chamfer_intersection_params
---@field [integer] Item
---@field size? number # How far the flat reaches along each face. Default: a quarter of their typical radius.
---@field colour? Colour # Paints it.

---An intersection with a flat across each edge.
---@param params? chamfer_intersection_params|Item
---@param ... chamfer_intersection_params|Item
---@return Field
function chamfer_intersection(params, ...) end

---An intersection with a flat across each edge.
---@param params? chamfer_intersection_params|Item
---@param ... chamfer_intersection_params|Item
---@return Field
function Field:chamfer_intersection(params, ...) end

---@class chamfer_difference_params
---@field [integer] Item
---@field size? number # How far the flat reaches along each face. Default: a quarter of their typical radius.
---@field colour? Colour # Paints it.

---A difference with a flat across each edge.
---@param params? chamfer_difference_params|Item
---@param ... chamfer_difference_params|Item
---@return Field
function chamfer_difference(params, ...) end

---A difference with a flat across each edge.
---@param params? chamfer_difference_params|Item
---@param ... chamfer_difference_params|Item
---@return Field
function Field:chamfer_difference(params, ...) end

---@class morph_params
---@field [integer] Item
---@field amount? number # 0 is the first field, and 1 the second. Default: 0.5.
---@field colour? Colour # Paints it.

---Part of the way from one field to another.
---@param params? morph_params|Item
---@param ... morph_params|Item
---@return Field
function morph(params, ...) end

---Part of the way from one field to another.
---@param params? morph_params|Item
---@param ... morph_params|Item
---@return Field
function Field:morph(params, ...) end

---@class translate_params
---@field [integer] Item
---@field by? Vector # How far it moves along each axis. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---Moves a field.
---@param params? translate_params|Item
---@param ... translate_params|Item
---@return Field
function translate(params, ...) end

---Moves a field.
---@param params? translate_params|Item
---@param ... translate_params|Item
---@return Field
function Field:translate(params, ...) end

---@class rotate_params
---@field [integer] Item
---@field angle? number # Degrees anticlockwise, seen from the tip of the axis. Default: 0.
---@field center? Vector # A point on the axis. Default: {0, 0, 0}.
---@field axis? Vector|"x"|"y"|"z" # What it turns about. Default: {0, 1, 0}.
---@field colour? Colour # Paints it.

---Turns a field about an axis.
---@param params? rotate_params|Item
---@param ... rotate_params|Item
---@return Field
function rotate(params, ...) end

---Turns a field about an axis.
---@param params? rotate_params|Item
---@param ... rotate_params|Item
---@return Field
function Field:rotate(params, ...) end

---@class scale_params
---@field [integer] Item
---@field by? Vector # One factor, or one for each axis. Uneven ones leave only a bound on distance. Default: {1, 1, 1}.
---@field center? Vector # The point that stays where it is. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---Resizes a field. A factor below zero reflects it.
---@param params? scale_params|Item
---@param ... scale_params|Item
---@return Field
function scale(params, ...) end

---Resizes a field. A factor below zero reflects it.
---@param params? scale_params|Item
---@param ... scale_params|Item
---@return Field
function Field:scale(params, ...) end

---@class round_params
---@field [integer] Item
---@field radius? number # How far the surface moves out. Below zero it moves in.
---@field colour? Colour # Paints it.

---Swells a field, which rounds its edges.
---@param params? round_params|Item
---@param ... round_params|Item
---@return Field
function round(params, ...) end

---Swells a field, which rounds its edges.
---@param params? round_params|Item
---@param ... round_params|Item
---@return Field
function Field:round(params, ...) end

---@class shell_params
---@field [integer] Item
---@field thickness? number # Of the whole wall, half of which lies on each side of the surface.
---@field colour? Colour # Paints it.

---A hollow wall along a field's surface.
---@param params? shell_params|Item
---@param ... shell_params|Item
---@return Field
function shell(params, ...) end

---A hollow wall along a field's surface.
---@param params? shell_params|Item
---@param ... shell_params|Item
---@return Field
function Field:shell(params, ...) end

---@class mirror_params
---@field [integer] Item
---@field normal? Vector # The direction that the mirror faces. Default: {1, 0, 0}.
---@field center? Vector # A point on the mirror. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---A field together with its reflection in a plane.
---@param params? mirror_params|Item
---@param ... mirror_params|Item
---@return Field
function mirror(params, ...) end

---A field together with its reflection in a plane.
---@param params? mirror_params|Item
---@param ... mirror_params|Item
---@return Field
function Field:mirror(params, ...) end

---@class repeated_params
---@field [integer] Item
---@field spacing? Vector # From one to the next on each axis; 0 is no repeat. Default: 1.5 times its size.
---@field count? Vector # How many on each axis, from the field itself on. Default: 0, which is endless.
---@field colour? Colour # Paints it.

---A row or a grid of a field, endless or counted.
---@param params? repeated_params|Item
---@param ... repeated_params|Item
---@return Field
function repeated(params, ...) end

---A row or a grid of a field, endless or counted.
---@param params? repeated_params|Item
---@param ... repeated_params|Item
---@return Field
function Field:repeated(params, ...) end

---@class around_params
---@field [integer] Item
---@field count? integer # How many, evenly spread over a full turn. Default: 6.
---@field axis? Vector|"x"|"y"|"z" # What they stand around. Default: y, or z for a 2D shape.
---@field center? Vector # A point on the axis. Default: {0, 0, 0}.
---@field colour? Colour # Paints it.

---A ring of a field, repeated about an axis.
---@param params? around_params|Item
---@param ... around_params|Item
---@return Field
function around(params, ...) end

---A ring of a field, repeated about an axis.
---@param params? around_params|Item
---@param ... around_params|Item
---@return Field
function Field:around(params, ...) end

---@class elongate_params
---@field [integer] Item
---@field by? Vector # The length to add along each axis, half to each side. Default: {1, 0, 0}.
---@field center? Vector # Where it is cut and drawn apart. Default: the middle of the field.
---@field colour? Colour # Paints it.

---Lengthens a field's middle, and leaves its ends as they are.
---@param params? elongate_params|Item
---@param ... elongate_params|Item
---@return Field
function elongate(params, ...) end

---Lengthens a field's middle, and leaves its ends as they are.
---@param params? elongate_params|Item
---@param ... elongate_params|Item
---@return Field
function Field:elongate(params, ...) end

---@class twist_params
---@field [integer] Item
---@field angle? number # Degrees that it turns over `length`, anticlockwise towards the axis's tip. Default: 90.
---@field length? number # How far along the axis it takes to turn so much. Default: the field's length.
---@field axis? Vector|"x"|"y"|"z" # What it twists about. Default: {0, 1, 0}.
---@field center? Vector # The point of the axis where it does not turn. Default: the middle of the field.
---@field colour? Colour # Paints it.

---Wrings a field about an axis.
---@param params? twist_params|Item
---@param ... twist_params|Item
---@return Field
function twist(params, ...) end

---Wrings a field about an axis.
---@param params? twist_params|Item
---@param ... twist_params|Item
---@return Field
function Field:twist(params, ...) end

---@class bend_params
---@field [integer] Item
---@field angle? number # Degrees between the directions of its two ends. Default: 90.
---@field length? number # Of the part that bends; the rest stays straight. Default: the field's length.
---@field along? Vector # The direction in which it lies before it is bent. Default: {1, 0, 0}.
---@field towards? Vector # The way that its ends curl. Default: y, or x if it lies along y.
---@field center? Vector # The middle of the bend, which stays put. Default: the middle of the field.
---@field colour? Colour # Paints it.

---Curls a field along an arc of a circle.
---@param params? bend_params|Item
---@param ... bend_params|Item
---@return Field
function bend(params, ...) end

---Curls a field along an arc of a circle.
---@param params? bend_params|Item
---@param ... bend_params|Item
---@return Field
function Field:bend(params, ...) end

---@class displace_params
---@field [integer] Item
---@field amplitude? number # The most that the surface moves out or in. Default: a third of `size`.
---@field size? number # The width of the largest bumps. Default: the field's typical radius.
---@field center? Vector # The noise's origin. Move it, and the pattern slides. Default: {0, 0, 0}.
---@field octaves? integer # How many layers of finer and finer detail. Default: 4.
---@field persistence? number # Each octave's amplitude over that of the one before. More is rougher. Default: 0.5.
---@field seed? integer # Picks another pattern. Default: 0.
---@field kind? "gradient"|"value"|"cellular" # Rolling, blocky or pitted. Default: "gradient".
---@field lacunarity? number # Each octave's frequency over that of the one before. Default: 2.
---@field ridged? boolean # Fold each octave into sharp crests. Default: false.
---@field warp? number # How far more noise swirls the pattern, in sizes of its largest features. Default: 0.
---@field colour? Colour # Paints it.

---Roughens a field with noise.
---@param params? displace_params|Item
---@param ... displace_params|Item
---@return Field
function displace(params, ...) end

---Roughens a field with noise.
---@param params? displace_params|Item
---@param ... displace_params|Item
---@return Field
function Field:displace(params, ...) end

---@class ripple_params
---@field [integer] Item
---@field time? number # Seconds, which move the waves. Default: 0.
---@field amplitude? number # The height of the broad wave. The defaults suit a radius of 30. Default: 1.5.
---@field frequency? number # Radians of the broad wave from a pole to the equator. Default: 2.
---@field speed? number # Radians of the broad wave a second. Default: 2.
---@field fine_amplitude? number # The height of the fine wave. Default: 0.07.
---@field fine_frequency? number # Radians of the fine wave from a pole to the equator. Default: 24.
---@field fine_speed? number # Radians of the fine wave a second. Default: 8.
---@field axis? Vector|"x"|"y"|"z" # The side that the waves come from. Its length multiplies their frequency. Default: {0.707, 0.707, 0}.
---@field center? Vector # What the waves run around. Default: the middle of the field.
---@field core? number # The waves fade out within this of the centre. Default: twice their height.
---@field colour? Colour # Paints it.

---Waves that run over a field from one side.
---@param params? ripple_params|Item
---@param ... ripple_params|Item
---@return Field
function ripple(params, ...) end

---Waves that run over a field from one side.
---@param params? ripple_params|Item
---@param ... ripple_params|Item
---@return Field
function Field:ripple(params, ...) end

---@class paint_params
---@field [integer] Item
---@field colour? Colour # Blends mix it by the weights of the shape.

---Colours whatever has not been painted yet.
---@param params? paint_params|Item
---@param ... paint_params|Item
---@return Field
function paint(params, ...) end

---Colours whatever has not been painted yet.
---@param params? paint_params|Item
---@param ... paint_params|Item
---@return Field
function Field:paint(params, ...) end

---@class material_params
---@field [integer] Item
---@field preset? "gold"|"silver"|"copper"|"brass"|"aluminium"|"steel"|"chrome"|"glass"|"frosted_glass"|"water"|"ice"|"diamond"|"wax"|"plastic"|"ceramic"|"rubber"|"clay"|"matt"|"quick" # A named material to start from. Other parameters change it.
---@field metallic? number # 1 for bare metal. Default 0.
---@field roughness? number # From polished to matt. Default: 1, less the transmission.
---@field emission? Vector # The light that it gives off, as linear red, green and blue. Default 0.
---@field transmission? number # The share of the light that goes through: 1 for glass. Default 0.
---@field ior? number # The index of refraction. Default 1.5.
---@field absorption? Vector # Over d metres inside, exp(-absorption * d) of red, green and blue is left. Default 0.
---@field dispersion? number # How far colours part: 20 over the Abbe number. Default 0.
---@field quick? number # The share of the quick look of refraction and accumulation. Default 0.
---@field colour? Colour # Of whatever has not been painted yet. Default: a leaf's own, or white.
---@field emission_strength? number # Multiplies the emission.
---@field id? integer # Its number in the pass of ids. Default: the next, in the order of the tree.
---@field texture? string # An image that multiplies the colour, projected along the three axes.
---@field roughness_texture? string # An image whose green, or grey, multiplies the roughness.
---@field texture_size? number # The width of one tile. Default: about the width of a typical shape.
---@field noise? table # A pattern toward another `colour` or `roughness`, with `size`, `contrast` and what `displace` has for its noise.

---Gives a material to whatever has none yet. With no field it makes one to use many times, as in shape:material(gold).
---@param params? material_params|Item
---@param ... material_params|Item
---@return Field
function material(params, ...) end

---Gives a material to whatever has none yet. With no field it makes one to use many times, as in shape:material(gold).
---@param params? material_params|Item
---@param ... material_params|Item
---@return Field
function Field:material(params, ...) end

---@class simulation_params
---@field [integer|string] any
---@field substeps? function|integer # Steps in a frame.
---@field fps? function|number # Its own frames a second, so that it is the same at any --fps. Default: --fps.
---@field max_events? function|integer # Events that one particle may have in a step. After them it waits for the next.
---@field limit? function|integer # The most particles alive at once. More is an error.
---@field blend? function|number # That of its blobs, when it is shown by itself.
---@field radius? function|number # Metres, for every type that has none.
---@field lifetime? function|number # Seconds, likewise. Default: no end.
---@field mass? function|number # Likewise.
---@field colour? function|Colour # Likewise.
---@field attributes? function|table # Further attributes, each with the number or vector that it starts as.

---Types of particle, and parts that act on them all. With no types, its parts make one.
---@param params? simulation_params|Item|Part|function
---@return Simulation
function simulation(params, ...) end

---@class particles_params
---@field [integer|string] any
---@field name? function|string # Its name, in `type`.
---@field radius? function|number # Metres. Default: the simulation's.
---@field lifetime? function|number # Seconds until each dies. Default: the simulation's.
---@field mass? function|number # Default: the simulation's.
---@field colour? function|Colour # Default: the simulation's.
---@field attributes? function|table # Further attributes, each with the number or vector that it starts as.

---A type of particle, with its emitters, forces, events and handlers.
---@param params? particles_params|Item|Part|function
---@return Part
function particles(params, ...) end

---@class emit_point_params
---@field [integer|string] any
---@field position? function|Vector # Where it is, or how far its sites are moved.
---@field rate? function|number # Particles a second.
---@field count? function|integer # Particles in a burst, at `start`.
---@field every? function|number # Seconds between bursts. Default: there is one.
---@field start? function|number # The second at which it starts.
---@field stop? function|number # The second at which it stops. Default: never.
---@field speed? function|number # Metres a second, along `direction`.
---@field direction? function|Vector # Default: up.
---@field spread? function|number # Degrees that it may stray from that. 180 is every way.
---@field velocity? function|Vector # Added to each one's velocity.
---@field inherit? function|number # The share of its source's velocity that it gets.
---@field jitter? function|number # The radius of a ball, anywhere in which it is born.
---@field radius? function|number # Metres. Default: its type's.
---@field lifetime? function|number # Seconds. Default: its type's.
---@field colour? function|Colour # Default: its type's.
---@field speed_variation? function|number # The share by which speeds differ, each way.
---@field radius_variation? function|number # The same for radii.
---@field lifetime_variation? function|number # The same for lifetimes.
---@field set? function|table # Attributes for each new particle, as `assign` takes them.

---Particles from a point.
---@param params? emit_point_params|Item|Part|function
---@return Part
function emit_point(params, ...) end

---@class emit_surface_params
---@field [integer|string] any
---@field position? function|Vector # Where it is, or how far its sites are moved.
---@field rate? function|number # Particles a second.
---@field count? function|integer # Particles in a burst, at `start`.
---@field every? function|number # Seconds between bursts. Default: there is one.
---@field start? function|number # The second at which it starts.
---@field stop? function|number # The second at which it stops. Default: never.
---@field speed? function|number # Metres a second, along `direction`.
---@field direction? function|Vector # Default: the surface's normal, or up in a volume.
---@field spread? function|number # Degrees that it may stray from that. 180 is every way.
---@field velocity? function|Vector # Added to each one's velocity.
---@field inherit? function|number # The share of its source's velocity that it gets.
---@field jitter? function|number # The radius of a ball, anywhere in which it is born.
---@field radius? function|number # Metres. Default: its type's.
---@field lifetime? function|number # Seconds. Default: its type's.
---@field colour? function|Colour # Default: its type's.
---@field speed_variation? function|number # The share by which speeds differ, each way.
---@field radius_variation? function|number # The same for radii.
---@field lifetime_variation? function|number # The same for lifetimes.
---@field lift? function|number # Metres along the normal to where each is born.
---@field spacing? function|number # The least distance between sites. Default: at random.
---@field set? function|table # Attributes for each new particle, as `assign` takes them.

---Particles from the surface of a field, such as a mesh, evenly by area.
---@param params? emit_surface_params|Item|Part|function
---@return Part
function emit_surface(params, ...) end

---@class emit_volume_params
---@field [integer|string] any
---@field position? function|Vector # Where it is, or how far its sites are moved.
---@field rate? function|number # Particles a second.
---@field count? function|integer # Particles in a burst, at `start`.
---@field every? function|number # Seconds between bursts. Default: there is one.
---@field start? function|number # The second at which it starts.
---@field stop? function|number # The second at which it stops. Default: never.
---@field speed? function|number # Metres a second, along `direction`.
---@field direction? function|Vector # Default: the surface's normal, or up in a volume.
---@field spread? function|number # Degrees that it may stray from that. 180 is every way.
---@field velocity? function|Vector # Added to each one's velocity.
---@field inherit? function|number # The share of its source's velocity that it gets.
---@field jitter? function|number # The radius of a ball, anywhere in which it is born.
---@field radius? function|number # Metres. Default: its type's.
---@field lifetime? function|number # Seconds. Default: its type's.
---@field colour? function|Colour # Default: its type's.
---@field speed_variation? function|number # The share by which speeds differ, each way.
---@field radius_variation? function|number # The same for radii.
---@field lifetime_variation? function|number # The same for lifetimes.
---@field lift? function|number # Metres along the normal to where each is born.
---@field spacing? function|number # The least distance between sites. Default: at random.
---@field set? function|table # Attributes for each new particle, as `assign` takes them.

---Particles from the inside of a field, evenly by volume.
---@param params? emit_volume_params|Item|Part|function
---@return Part
function emit_volume(params, ...) end

---@class emit_table_params
---@field [integer|string] any
---@field points? function|Points # Its rows in turn, all at once unless a rate or a count is given. They give position, velocity, radius, colour, mass, and each attribute that the type declares.
---@field position? function|Vector # Where it is, or how far its sites are moved.
---@field rate? function|number # Particles a second.
---@field count? function|integer # Particles in a burst, at `start`.
---@field every? function|number # Seconds between bursts. Default: there is one.
---@field start? function|number # The second at which it starts.
---@field stop? function|number # The second at which it stops. Default: never.
---@field speed? function|number # Metres a second, along `direction`.
---@field direction? function|Vector # Default: the row's normal, or up.
---@field spread? function|number # Degrees that it may stray from that. 180 is every way.
---@field velocity? function|Vector # Added to each one's velocity.
---@field inherit? function|number # The share of its source's velocity that it gets.
---@field jitter? function|number # The radius of a ball, anywhere in which it is born.
---@field radius? function|number # Metres. Default: its type's.
---@field lifetime? function|number # Seconds. Default: its type's.
---@field colour? function|Colour # Default: its type's.
---@field speed_variation? function|number # The share by which speeds differ, each way.
---@field radius_variation? function|number # The same for radii.
---@field lifetime_variation? function|number # The same for lifetimes.
---@field set? function|table # Attributes for each new particle, as `assign` takes them.

---Particles from the rows of a table, such as another simulation's state.
---@param params? emit_table_params|Item|Part|function
---@return Part
function emit_table(params, ...) end

---@class gravity_params
---@field [integer|string] any
---@field acceleration? function|Vector # Metres a second squared.

---The same acceleration everywhere.
---@param params? gravity_params|Item|Part|function
---@return Part
function gravity(params, ...) end

---@class drag_params
---@field [integer|string] any
---@field linear? function|number # Speed falls as exp(-linear * time).
---@field quadratic? function|number # Added to that for each metre a second.

---Still air.
---@param params? drag_params|Item|Part|function
---@return Part
function drag(params, ...) end

---@class wind_params
---@field [integer|string] any
---@field velocity? function|Vector # The air's, in metres a second.
---@field drag? function|number # How fast particles take it up, a second.
---@field gusts? function|number # The share by which its speed varies.
---@field gust_size? function|number # Metres.

---Moving air.
---@param params? wind_params|Item|Part|function
---@return Part
function wind(params, ...) end

---@class curl_noise_params
---@field [integer|string] any
---@field strength? function|number # Its typical acceleration.
---@field size? function|number # Of its swirls, in metres.
---@field speed? function|number # How often they change, a second.
---@field seed? function|integer # Picks others.

---Swirls that neither gather particles nor spread them.
---@param params? curl_noise_params|Item|Part|function
---@return Part
function curl_noise(params, ...) end

---@class vortex_params
---@field [integer|string] any
---@field strength? function|number # Its acceleration at `radius`, anticlockwise about the axis.
---@field center? function|Vector # A point on the axis.
---@field axis? function|Vector|"x"|"y"|"z" # Its direction.
---@field radius? function|number # Where it is strongest.
---@field inward? function|number # Its acceleration there toward the axis.

---A swirl about an axis.
---@param params? vortex_params|Item|Part|function
---@return Part
function vortex(params, ...) end

---@class attract_to_params
---@field [integer|string] any
---@field strength? function|number # Its acceleration for each metre from the surface.
---@field damping? function|number # Drag against the surface's own motion.
---@field offset? function|number # How far outside the surface they come to rest.
---@field reach? function|number # The distance at which it has faded out. Default: none.

---A spring to a field's surface, from outside or inside.
---@param params? attract_to_params|Item|Part|function
---@return Part
function attract_to(params, ...) end

---@class integrator_params
---@field [integer|string] any
---@field method? function|"leapfrog"|"midpoint"|"euler" # Forces are taken half way, or half way along a first guess, or at the start.

---How forces become a step's path.
---@param params? integrator_params|Item|Part|function
---@return Part
function integrator(params, ...) end

---@class self_collide_params
---@field [integer|string] any
---@field bounce? function|number # The share of their closing speed that two part at.
---@field friction? function|number # Coulomb's, between two particles.
---@field cohesion? function|number # Metres a second squared, at which two neighbours draw together.
---@field viscosity? function|number # How fast neighbours come to one velocity, per second.
---@field reach? function|number # Of those two, as a multiple of the two radii.
---@field tolerance? function|number # The overlap that may be left, as a share of the two radii.
---@field iterations? function|integer # The most turns that a step spends on coming within that.
---@field slices? function|integer # The most pieces that a step is cut into, for fast particles to meet.

---Particles collide with each other, as balls of their radii and masses.
---@param params? self_collide_params|Item|Part|function
---@return Part
function self_collide(params, ...) end

---@class liquid_params
---@field [integer|string] any
---@field bounce? function|number # The share of their closing speed that two part at.
---@field friction? function|number # Coulomb's, between two particles.
---@field cohesion? function|number # Metres a second squared, at which two neighbours draw together.
---@field viscosity? function|number # How fast neighbours come to one velocity, per second.
---@field reach? function|number # Of those two, as a multiple of the two radii.
---@field tolerance? function|number # The overlap that may be left, as a share of the two radii.
---@field iterations? function|integer # The most turns that a step spends on coming within that.
---@field slices? function|integer # The most pieces that a step is cut into, for fast particles to meet.

---As self_collide, with defaults that make particles hold together and flow.
---@param params? liquid_params|Item|Part|function
---@return Part
function liquid(params, ...) end

---@class key_params
---@field [integer|string] any
---@field points? function|Points # Goals, in place of a field. Particles take on their radii and colours, if any.
---@field time? function|number # The second by which all have arrived. At 0 they start there.
---@field start? function|number # When the first leaves. Default: the last key's time, or 0.
---@field stop? function|number # When it lets them go. Default: when the next key starts.
---@field weight? function|number # 1 is exact. Less is a spring, and 0 does nothing.
---@field damping? function|number # Of that spring. Under 1 it overshoots.
---@field stagger? function|number # The share of the time in which they leave, one by one.
---@field order? function|Vector # The direction in which the target fills, with `stagger`. Default: at random.
---@field ease? function|"smooth"|"linear"|"in"|"out" # Which ends of a trip are slow: both, neither, the start or the end.
---@field path? function|table # Points of a smooth curve, whose bends every trip has. Default: straight.
---@field wander? function|number # Metres that each may stray, half way.
---@field inside? function|boolean # Goals fill the field's volume, and not its surface.
---@field count? function|integer # Goals on the field. Default: one for each particle that is alive at `start`.
---@field radius? function|number # Metres, on arrival. Default: the row's, or no change.
---@field fill? function|number # Sets that from a field's goals: at 1 the nearest two touch.
---@field colour? function|Colour # On arrival. Default: the row's, or no change.

---Particles travel to a target by a time: a table of points, or any field or mesh.
---@param params? key_params|Item|Part|function
---@return Part
function key(params, ...) end

---@class collide_params
---@field [integer|string] any
---@field bounce? function|number # The share of its speed into the surface that it keeps.
---@field friction? function|number # Coulomb's coefficient, in a bounce and in a slide.

---Particles bounce off a field, after any actions.
---@param params? collide_params|Item|Part|function
---@return Part
function collide(params, ...) end

---@class on_hit_params
---@field [integer|string] any

---A particle's ball touches a field. Unless an action says otherwise, it slides.
---@param params? on_hit_params|Item|Part|function
---@return Part
function on_hit(params, ...) end

---@class on_enter_params
---@field [integer|string] any

---A particle's centre comes inside a field, or is born there.
---@param params? on_enter_params|Item|Part|function
---@return Part
function on_enter(params, ...) end

---@class on_leave_params
---@field [integer|string] any

---A particle's centre goes outside a field, or is born there.
---@param params? on_leave_params|Item|Part|function
---@return Part
function on_leave(params, ...) end

---@class on_age_params
---@field [integer|string] any
---@field age? function|number # Seconds.
---@field variation? function|number # The share by which that differs, each way.

---A particle reaches an age.
---@param params? on_age_params|Item|Part|function
---@return Part
function on_age(params, ...) end

---@class on_death_params
---@field [integer|string] any

---A particle reaches the end of its lifetime.
---@param params? on_death_params|Item|Part|function
---@return Part
function on_death(params, ...) end

---@class on_condition_params
---@field [integer|string] any
---@field test? function|string # An expression of GLSL, such as "p.velocity.y < 0.0".

---A test turns true. With a field, it can call field_distance().
---@param params? on_condition_params|Item|Part|function
---@return Part
function on_condition(params, ...) end

---@class kill_params
---@field [integer|string] any

---The particle dies.
---@param params? kill_params|Item|Part|function
---@return Part
function kill(params, ...) end

---@class bounce_params
---@field [integer|string] any
---@field restitution? function|number # The share of its speed into it that it keeps.
---@field friction? function|number # Coulomb's coefficient, in a bounce and in a slide.

---The particle bounces off the field that it has hit.
---@param params? bounce_params|Item|Part|function
---@return Part
function bounce(params, ...) end

---@class stick_params
---@field [integer|string] any

---The particle stops for good, and rides on any field that it has hit.
---@param params? stick_params|Item|Part|function
---@return Part
function stick(params, ...) end

---@class assign_params
---@field [integer|string] any
---@field values? function|table # Attributes by name, which may stand in the call itself. Each is a number, a vector, a colour, or GLSL such as "0.5 * p.radius".

---Sets attributes of the particle.
---@param params? assign_params|Item|Part|function
---@return Part
function assign(params, ...) end

---@class become_params
---@field [integer|string] any
---@field type? function|string # The name of its new type.
---@field keep? function|boolean # It keeps its radius, colour and mass.

---The particle changes type. It keeps its id, motion and attributes, at age 0.
---@param params? become_params|Item|Part|function
---@return Part
function become(params, ...) end

---@class spawn_params
---@field [integer|string] any
---@field type? function|string # The name of their type. Default: the parent's.
---@field count? function|integer # How many.
---@field chance? function|number # The share of events at which it happens.
---@field impact? function|number # Only at a hit of at least this speed.
---@field speed? function|number # Metres a second, along `direction`.
---@field direction? function|Vector # Default: the normal of a hit, or else the way that the parent goes.
---@field spread? function|number # Degrees that it may stray from that. 180 is every way.
---@field velocity? function|Vector # Added to each one's velocity.
---@field inherit? function|number # The share of its source's velocity that it gets.
---@field jitter? function|number # The radius of a ball, anywhere in which it is born.
---@field radius? function|number # Metres. Default: its type's.
---@field lifetime? function|number # Seconds. Default: its type's.
---@field colour? function|Colour # Default: its type's.
---@field speed_variation? function|number # The share by which speeds differ, each way.
---@field radius_variation? function|number # The same for radii.
---@field lifetime_variation? function|number # The same for lifetimes.
---@field inherit_colour? function|boolean # They take their parent's colour.
---@field set? function|table # Attributes, as `assign` takes them. GLSL sees `parent`.

---New particles are born where this one is.
---@param params? spawn_params|Item|Part|function
---@return Part
function spawn(params, ...) end

---@class trail_params
---@field [integer|string] any
---@field type? function|string # The name of the type that it leaves.
---@field spacing? function|number # Metres along the path between them.
---@field speed? function|number # Metres a second, along `direction`.
---@field direction? function|Vector # Default: the normal of a hit, or else the way that the parent goes.
---@field spread? function|number # Degrees that it may stray from that. 180 is every way.
---@field velocity? function|Vector # Added to each one's velocity.
---@field inherit? function|number # The share of its source's velocity that it gets.
---@field jitter? function|number # The radius of a ball, anywhere in which it is born.
---@field radius? function|number # Metres. Default: its type's.
---@field lifetime? function|number # Seconds. Default: its type's.
---@field colour? function|Colour # Default: its type's.
---@field speed_variation? function|number # The share by which speeds differ, each way.
---@field radius_variation? function|number # The same for radii.
---@field lifetime_variation? function|number # The same for lifetimes.
---@field inherit_colour? function|boolean # They take their parent's colour.
---@field set? function|table # Attributes, as `assign` takes them. GLSL sees `parent`.

---Each particle leaves others behind it, evenly along its path.
---@param params? trail_params|Item|Part|function
---@return Part
function trail(params, ...) end

---@class update_params
---@field [integer|string] any
---@field values? function|table # Attributes by name, which may stand in the call itself. Each is a number, a vector, a colour, or GLSL such as "0.5 * p.radius".

---Sets attributes all along the way. `seconds` is the time since it last did.
---@param params? update_params|Item|Part|function
---@return Part
function update(params, ...) end

---@class glsl_emitter_params
---@field [integer|string] any
---@field code? function|string # `void emit(inout Particle p)`, which is given what emit_point would make.
---@field params? function|table # Numbers and vectors that the code sees by name.
---@field position? function|Vector # Where it is, or how far its sites are moved.
---@field rate? function|number # Particles a second.
---@field count? function|integer # Particles in a burst, at `start`.
---@field every? function|number # Seconds between bursts. Default: there is one.
---@field start? function|number # The second at which it starts.
---@field stop? function|number # The second at which it stops. Default: never.
---@field speed? function|number # Metres a second, along `direction`.
---@field direction? function|Vector # Default: up.
---@field spread? function|number # Degrees that it may stray from that. 180 is every way.
---@field velocity? function|Vector # Added to each one's velocity.
---@field inherit? function|number # The share of its source's velocity that it gets.
---@field jitter? function|number # The radius of a ball, anywhere in which it is born.
---@field radius? function|number # Metres. Default: its type's.
---@field lifetime? function|number # Seconds. Default: its type's.
---@field colour? function|Colour # Default: its type's.
---@field speed_variation? function|number # The share by which speeds differ, each way.
---@field radius_variation? function|number # The same for radii.
---@field lifetime_variation? function|number # The same for lifetimes.

---An emitter of your own.
---@param params? glsl_emitter_params|Item|Part|function
---@return Part
function glsl_emitter(params, ...) end

---@class glsl_force_params
---@field [integer|string] any
---@field code? function|string # `vec3 force(Particle p)`, which returns an acceleration.
---@field params? function|table # Numbers and vectors that the code sees by name.

---A force of your own.
---@param params? glsl_force_params|Item|Part|function
---@return Part
function glsl_force(params, ...) end

---@class glsl_integrator_params
---@field [integer|string] any
---@field code? function|string # `vec3 integrate(Particle p, float seconds)`, which returns the mean acceleration over them. It can call acceleration(p).
---@field params? function|table # Numbers and vectors that the code sees by name.

---An integrator of your own.
---@param params? glsl_integrator_params|Item|Part|function
---@return Part
function glsl_integrator(params, ...) end

---@class glsl_event_params
---@field [integer|string] any
---@field code? function|string # `float moment(Particle p, Path path)`, which returns the seconds until it fires, or NEVER.
---@field params? function|table # Numbers and vectors that the code sees by name.

---An event of your own. It fires at most once in a step.
---@param params? glsl_event_params|Item|Part|function
---@return Part
function glsl_event(params, ...) end

---@class glsl_action_params
---@field [integer|string] any
---@field code? function|string # `void action(inout Particle p)`.
---@field params? function|table # Numbers and vectors that the code sees by name.

---An action of your own.
---@param params? glsl_action_params|Item|Part|function
---@return Part
function glsl_action(params, ...) end

---@class glsl_handler_params
---@field [integer|string] any
---@field code? function|string # `void handle(inout Particle p, Path path)`, with `p` at the start of the piece.
---@field params? function|table # Numbers and vectors that the code sees by name.

---A handler of your own.
---@param params? glsl_handler_params|Item|Part|function
---@return Part
function glsl_handler(params, ...) end

---The sum: a + b.
---@return Mask
function Mask:add(...) end

---The difference: a - b.
---@return Mask
function Mask:subtract(...) end

---The product: a * b.
---@return Mask
function Mask:multiply(...) end

---The quotient: a / b.
---@return Mask
function Mask:divide(...) end

---The power: a ^ b.
---@return Mask
function Mask:power(...) end

---The lesser of two.
---@return Mask
function Mask:min(...) end

---The greater of two.
---@return Mask
function Mask:max(...) end

---1 where it is above the other, and otherwise 0.
---@return Mask
function Mask:above(...) end

---1 where it is below the other, and otherwise 0.
---@return Mask
function Mask:below(...) end

---The other, wherever it has no data and the terrain has.
---@return Mask
function Mask:fill(...) end

---Its size.
---@return Mask
function Mask:abs(...) end

---Its logarithm, as for flow.
---@return Mask
function Mask:log10(...) end

---The sine of so many degrees.
---@return Mask
function Mask:sin(...) end

---Rounded down.
---@return Mask
function Mask:floor(...) end

---From itself to the second, as the third goes from 0 to 1.
---@return Mask
function Mask:mix(...) end

---Kept between the second and the third.
---@return Mask
function Mask:clamp(...) end

---Through a curve, which stays level beyond its ends.
---@return Mask
function Mask:ramp(...) end

---1 between two values, and 0 outside them.
---@return Mask
function Mask:band(...) end

---Smoothed by a Gaussian.
---@return Mask
function Mask:blur(...) end

---Worked out once on a grid, which is faster for a smooth mask that is read often.
---@return Mask
function Mask:bake(...) end

---Metres to its edge, negative inside. To lines, areas and points it is exact.
---@return Mask
function Mask:distance(...) end
