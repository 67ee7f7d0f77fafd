-- Every member on the manual's page exists, and takes any argument without harm, before and after Destroy.
-- The test puts that page's rows in front of this, as ROWS: { class, properties, methods, signals }.
local player = game.Players.LocalPlayer
local animation = Instance.new("Animation")
animation.AnimationId = "rbxassetid://wave"

local MADE_AS = {
	Constraint = "RigidConstraint", LuaSourceContainer = "Script", Accoutrement = "Accessory",
	DataModelMesh = "BlockMesh", AnimationClip = "CurveAnimation", PoseBase = "Pose",
}

local function samples(class)
	local found = { select(2, pcall(Instance.new, MADE_AS[class] or class)), select(2, pcall(game.GetService, game, class)), game, player }
	table.insert(found, player.Character:FindFirstChildWhichIsA(class, true) or false)
	if class == "AnimationTrack" then
		table.insert(found, player.Character.Humanoid:LoadAnimation(animation))
	elseif class == "InputObject" then
		game.UserInputService.InputBegan:Once(function(input) table.insert(found, input) end)
		sinew.press("E")
	elseif class == "Tween" then
		table.insert(found, game.TweenService:Create(animation, TweenInfo.new(), {}))
	end
	return found
end

local function try(instance, row)
	local values = { 1, -1e300, 0 / 0, "Head", true, {}, { 1 }, Vector3.one, Vector3.one / 0, CFrame.identity, Instance.new("Part"), instance }
	for name in (row[2] .. row[4]):gmatch("%w+") do
		local ok, message = pcall(function() return instance[name] end)
		assert(ok, message)
		for _, value in values do
			pcall(function() instance[name] = value end)
		end
	end
	for name in row[3]:gmatch("%w+") do
		assert(type(instance[name]) == "function", name)
		for i, value in if name:find("LoadCharacter") then { 1 } else values do
			task.spawn(pcall, instance[name], instance, value, values[i % #values + 1], value)
		end
	end
end

local tried = 0
for _, row in ROWS do
	player:LoadCharacter()
	for _, instance in samples(row[1]) do
		if typeof(instance) == "Instance" and instance:IsA(row[1]) then
			try(instance, row)
			task.wait()
			pcall(instance.Destroy, instance)
			try(instance, row)
			tried += 1
			break
		end
	end
end
print(if tried == #ROWS then "done" else `tried {tried} of {#ROWS}`)
