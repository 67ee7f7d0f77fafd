-- Whatever --rig names stands on the floor, facing -Z, and the stock clips move it the right way.
local expect = require("./expect")
local near = expect.near

local character = game.Players.LocalPlayer.Character
local root = character.Humanoid.RootPart
local start = root.CFrame
near(start.LookVector, -Vector3.zAxis)
near(start.Position * Vector3.new(1, 0, 1), Vector3.zero)
local function places()
	local found = {}
	for _, piece in character:GetDescendants() do
		if piece:IsA("BasePart") or piece:IsA("Bone") then
			found[piece] = if piece:IsA("Bone") then piece.TransformedWorldCFrame.Position else piece.Position
		end
	end
	return found
end
local before, lowest = places(), math.huge
expect.hold(expect.load(character.Humanoid, "rbxassetid://wave"), 0.6)
near(root.CFrame, start, 0.01)
local most, side = 0, 0
for piece, place in places() do
	lowest = math.min(lowest, place.Y)
	if place.Y - before[piece].Y > most then
		most, side = place.Y - before[piece].Y, place.X
	end
end
assert(lowest > -0.2 and lowest < 1.1, lowest)
assert(most > 0.3 and side > 0, `{most} {side}`)

print("done")
