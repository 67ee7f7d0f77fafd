-- Whatever is destroyed, and whenever, the script goes on.
local expect = require("./expect")
local equal, fails, listen, turn = expect.equal, expect.fails, expect.listen, expect.turn

local player = game.Players.LocalPlayer
local character = player.Character
local humanoid, head, neck = character.Humanoid, character.Head, character.Head.Neck
local animator = humanoid.Animator
local track = expect.load(animator, "rbxassetid://walk")
local tween = game:GetService("TweenService"):Create(head, TweenInfo.new(0.5), { Transparency = 1 })
local connection = humanoid.Running:Connect(function() end)
track:Play()
tween:Play()
humanoid:MoveTo(Vector3.new(0, 0, -50), head)
track.DidLoop:Connect(function() character:Destroy() end)
task.wait(1.2)
assert(not connection.Connected and not track.IsPlaying and head.Parent == nil)
fails(function() head.Parent = workspace end, "destroyed")
fails(function() return character.Head end, "Head is not a valid member")
fails(function() expect.load(animator, "rbxassetid://walk") end, "destroyed")
fails(function() humanoid:UnequipTools() end, "destroyed")
track:Play()
track:AdjustWeight(0.5)
neck.C0 *= turn(10, 0, 0)
head.CFrame = CFrame.identity
equal(track.IsPlaying, false)

local fromPlayer = listen(player, "CharacterAdded")
player:LoadCharacter()
equal(fromPlayer(), "CharacterAdded Player1")

-- Seeded havoc, much of it from inside handlers.
local random, pool, tracks = Random.new(11), {}, {}
local CLASSES = { "Part", "Motor6D", "Weld", "WeldConstraint", "Bone", "Tool", "Model", "Humanoid", "Animator", "FaceControls", "Accessory" }
local function any(list) return list[random:NextInteger(1, #list)] end
local depth, havoc = 0, nil
local ACTIONS = {
	function(a) a:Destroy() end,
	function(a, b) a.Parent = b end,
	function(a) a.Parent = workspace end,
	function(a) table.insert(pool, Instance.new(any(CLASSES), a)) end,
	function(a, b) a[any({ "Part0", "Part1", "PrimaryPart" })] = b end,
	function(a) a[any({ "C0", "CFrame", "Transform" })] = CFrame.new(any({ 1, 0 / 0, 1e30 }), 2, 3) end,
	function(a) a.Size = Vector3.one * any({ 0, 2, math.huge, 0 / 0 }) end,
	function(a) a.Name = any({ "Handle", "Head", "HumanoidRootPart", "" }) end,
	function(a) a.Anchored = not a.Anchored end,
	function(a) return a.Position, workspace:Raycast(Vector3.one * 9, -Vector3.one * 20) end,
	function(a) a:PivotTo(CFrame.new(0, 9, 0)) end,
	function(a) a[any({ "ChildRemoved", "AncestryChanged", "Destroying", "DescendantRemoving", "Changed" })]:Connect(havoc) end,
	function() any(tracks):Play(0, 1, 20) end,
	function() any(tracks)[any({ "Stopped", "DidLoop", "Ended" })]:Connect(havoc) end,
	function() any(tracks):Destroy() end,
}
function havoc()
	depth += 1
	if depth < 4 then
		pcall(any(ACTIONS), any(pool), any(pool))
	end
	depth -= 1
end
for _ = 1, 6 do
	player:LoadCharacter()
	pool = player.Character:GetDescendants()
	table.insert(pool, player.Character)
	tracks = { expect.load(player.Character.Humanoid, "rbxassetid://walk"), expect.load(player.Character.Humanoid, "rbxassetid://attack") }
	tracks[1]:Play()
	for _ = 1, 15 do
		for _ = 1, 25 do
			havoc()
		end
		task.wait()
	end
end
depth = math.huge
player:LoadCharacter()
assert(player.Character.Head.Neck.Active)

print("done")
