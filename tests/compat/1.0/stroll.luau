--!strict
-- The sinew module: a guard walks over a kerb, keeps an eye on a ball, and then reaches for it.
--   sinew run stroll.luau --seconds 3 -o stroll.gif
local sinew = require("@sinew")

local character = game:GetService("Players").LocalPlayer.Character
local humanoid = character.Humanoid

local function addPart(size: Vector3, position: Vector3, color: Color3): Part
	local part = Instance.new("Part")
	part.Anchored, part.Size, part.Position, part.Color = true, size, position, color
	part.Parent = workspace
	return part
end

addPart(Vector3.new(2, 0.6, 3), Vector3.new(-1.1, 0.3, -5), Color3.fromRGB(150, 155, 165))
local ball = addPart(Vector3.one * 0.8, Vector3.new(2.6, 4.4, -6.6), Color3.fromRGB(230, 70, 60))
ball.Shape, ball.CanCollide = Enum.PartType.Ball, false

-- Layers apply in the order that they are added: the walk, then the feet, the head and the arm.
sinew.locomotion(character)
sinew.feet(character)
sinew.lookAt(character, { target = ball })
local arm = sinew.ik(character, { limb = "RightArm", target = ball, weight = 0 })

humanoid.WalkSpeed = 4
humanoid:MoveTo(Vector3.new(0, 0, -5.5))
humanoid.MoveToFinished:Wait()

arm:AdjustWeight(1, 0.4)
task.wait(1)
print(`the hand is {math.round((character.RightHand.Position - ball.Position).Magnitude * 10) / 10} studs from the ball`)
