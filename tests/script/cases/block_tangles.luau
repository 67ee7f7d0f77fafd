-- Seeded, senseless edits to a block world. Any may be refused; afterwards the tree is sound and all of it answers.
math.randomseed(6)
local classes = { "Part", "Part", "Limb", "Joint", "Motor", "Folder", "Model", "Tool" }
local all = { world, game.players:me(), world:add("Character") }
local function any(class)
	for _ = 1, 20 do
		local thing = all[math.random(#all)]
		if (thing.parent or thing == world) and (class == nil or thing:isA(class)) then
			return thing
		end
	end
	return world
end
local edits = {
	function() table.insert(all, any():add(classes[math.random(#classes)], { name = "n" .. math.random(3) })) end,
	function() table.insert(all, any():add("Joint", { part0 = any("Spatial"), part1 = any("Part") })) end,
	function() table.insert(all, any("Character"):add("Part")) end,
	function() table.insert(all, any("Character"):descendants()[math.random(40)]) end,
	function() any().parent = any() end,
	function() any("Joint").part0 = if math.random(5) > 1 then any("Spatial") else nil end,
	function() any("Joint").part1 = if math.random(5) > 1 then any("Part") else nil end,
	function() any("Part").size = vec3(1, 2, 3) * math.random() end,
	function() any("Character").position += vec3(1, 0, 0) end,
	function() any():destroy() end,
}
local function is_fair(message)
	for _, words in { "built in", "hangs from it", "already held", "expected", "not a valid", "must be a Part" } do
		if string.find(message, words, 1, true) then
			return true
		end
	end
	return false
end
local done = 0
for step = 1, 1500 do
	local ok, message = pcall(edits[math.random(#edits)])
	done += if ok then 1 else 0
	assert(ok or is_fair(message), message)
	if step % 100 == 0 then
		table.insert(all, game.players:me())
		table.insert(all, any():add("Character"))
		task.wait()
		world:raycast(vec3(0, 9, 0), vec3(0, -1, 0))
		for _, thing in world:descendants() do
			assert(thing:isDescendantOf(world))
			if thing:isA("Part") then
				assert(thing.position == thing.position and thing.size.x >= 0)
			end
		end
	end
end
assert(done > 700, done)
for _, child in world:children() do
	child:destroy()
end
print("done")
