-- A Luanti mod that prints two timings and shuts the server down.

---@alias Position { x: integer, y: integer, z: integer }

local LAMP = "bench:lamp"
local SWAPS = 100
local ROUNDS = 5

-- 14 is the brightest lamp that Luanti allows.
minetest.register_node(LAMP, { light_source = 14, paramtype = "light", sunlight_propagates = true })

---@param work fun()
---@return number
local function seconds(work)
	local started = minetest.get_us_time()
	work()
	return (minetest.get_us_time() - started) / 1e6
end

---@param low Position
---@param high Position
local function clear(low, high)
	local region = minetest.get_voxel_manip(low, high)
	local nodes = region:get_data()
	local air = minetest.get_content_id("air")
	for index in ipairs(nodes) do
		nodes[index] = air
	end
	region:set_data(nodes)
	region:write_to_map(true)
end

local function blink()
	local centre = { x = 0, y = 0, z = 0 }
	for _ = 1, SWAPS do
		minetest.swap_node(centre, { name = LAMP })
		minetest.swap_node(centre, { name = "air" })
	end
end

local function time_lamp()
	clear({ x = -32, y = -32, z = -32 }, { x = 31, y = 31, z = 31 })
	local best = math.huge
	for _ = 1, ROUNDS do
		best = math.min(best, seconds(blink) / SWAPS)
	end
	print("lamp_seconds=" .. best)
	minetest.request_shutdown()
end

-- 640 x 640 columns, 80 high: exactly 8 x 1 x 8 of Luanti's map chunks.
local function time_generation()
	local started = minetest.get_us_time()
	---@param remaining integer
	local function on_block(_, _, remaining)
		if remaining == 0 then
			print("generation_seconds=" .. (minetest.get_us_time() - started) / 1e6)
			minetest.after(0, time_lamp)
		end
	end
	minetest.emerge_area({ x = -352, y = -32, z = -352 }, { x = 287, y = 47, z = 287 }, on_block)
end

minetest.after(0.5, time_generation)
