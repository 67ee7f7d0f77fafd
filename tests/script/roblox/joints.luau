-- Welds, motors, constraints, Bones and pivots.
local expect = require("./expect")
local equal, near, fails, make, turn = expect.equal, expect.near, expect.fails, expect.make, expect.turn

local function part(position, parent)
	return make("Part", { Size = Vector3.one, Position = position, CanCollide = false, Parent = parent })
end
local model = make("Model", {})
local base, arm, tip = part(Vector3.new(10, 1, 0), model), part(Vector3.zero, model), part(Vector3.zero, model)
base.Anchored = true
local weld = make("Weld", { Part0 = base, Part1 = arm, C0 = CFrame.new(0, 2, 0), Parent = base })
-- This one points at the root.
local motor = make("Motor6D", { Part0 = tip, Part1 = arm, C0 = CFrame.new(0, -1, 0), Parent = tip })
equal(weld.Active, false)
equal(arm.Position, Vector3.zero)
model.Parent = workspace
assert(weld.Active and tip.AssemblyRootPart == base and #base:GetConnectedParts(true) == 3)
near(tip.Position, Vector3.new(10, 4, 0))
weld.C0 *= turn(0, 0, 90)
near(tip.Position, Vector3.new(9, 3, 0))
motor.Transform = turn(0, 0, 90)
near(tip.Position, Vector3.new(9, 3, 0))
task.wait()
near(tip.CFrame * motor.C0 * motor.Transform, arm.CFrame)
tip.CFrame += Vector3.zAxis
near(base.Position, Vector3.new(10, 1, 1))

local left = tip.CFrame
motor.Enabled = false
base.CFrame = CFrame.new(20, 1, 0)
near(tip.CFrame, left)
local constraint = make("WeldConstraint", { Part0 = base, Part1 = tip, Parent = base })
base.CFrame += Vector3.yAxis
near(tip.CFrame, left + Vector3.yAxis)
constraint:Destroy()

local a0, a1 = make("Attachment", { Position = Vector3.xAxis, Parent = base }), make("Attachment", { Parent = tip })
local animated = make("AnimationConstraint", { Attachment0 = a0, Attachment1 = a1, Transform = turn(0, 45, 0), Parent = tip })
task.wait()
near(tip.CFrame, base.CFrame * animated.C0 * turn(0, 45, 0))
a0.WorldPosition = Vector3.new(20, 7, 0)
near(a1.WorldPosition, Vector3.new(20, 7, 0))
near(a1.WorldOrientation, Vector3.new(0, 45, 0))
fails(function() animated.C0 = CFrame.identity end, "read only")

local wheel = part(Vector3.zero, model)
local axle = make("Motor", { Part0 = base, Part1 = wheel, MaxVelocity = 0.1, DesiredAngle = 1, Parent = base })
task.wait(0.5)
equal(axle.CurrentAngle, 1)
near(wheel.CFrame.Rotation, CFrame.Angles(0, 0, 1))

local upper = make("Bone", { Name = "Upper", Position = Vector3.yAxis, Parent = base })
local lower = make("Bone", { Name = "Lower", Position = Vector3.yAxis, Parent = upper })
local controller = make("AnimationController", { Parent = model })
expect.hold(expect.load(controller, expect.sequence({ Upper = turn(0, 0, 90) })), 1)
near(upper.WorldCFrame, base.CFrame + Vector3.yAxis)
near(lower.TransformedWorldCFrame.Position, base.Position + Vector3.new(-1, 1, 0))

local pair = make("Model", {})
local first, second = part(Vector3.new(0, 0, 0), pair), part(Vector3.new(4, 0, 0), pair)
near(pair:GetPivot(), CFrame.new(2, 0, 0))
pair:PivotTo(CFrame.new(0, 5, 0) * turn(0, 90, 0))
near(second.Position, Vector3.new(0, 5, -2))
near(pair:GetExtentsSize(), Vector3.new(5, 1, 1))
pair:ScaleTo(2)
near(first.Position, Vector3.new(0, 5, 4))
equal(first.Size, Vector3.one * 2)
pair.Parent = workspace
make("WeldConstraint", { Part0 = first, Part1 = second, Parent = pair })
pair:ScaleTo(1)
near((first.Position - second.Position).Magnitude, 4)
fails(function() pair:SetPrimaryPartCFrame(CFrame.identity) end, "no PrimaryPart")

local ball = make("Part", { Shape = Enum.PartType.Ball, Size = Vector3.one * 2, Position = Vector3.new(-9, 3, 0), Parent = workspace })
local from, down, params = Vector3.new(-9.6, 10, 0), Vector3.new(0, -20, 0), RaycastParams.new()
near(workspace:Raycast(from, down).Normal, Vector3.new(-0.6, 0.8, 0))
params:AddToFilter(ball)
equal(workspace:Raycast(from, down, params).Instance, workspace.Baseplate)
params.FilterType = Enum.RaycastFilterType.Include
ball.Position += Vector3.xAxis * 5
equal(workspace:Raycast(from, down, params), nil)
near(workspace:Spherecast(Vector3.new(5000, 10, 0), 1, down).Distance, 9, 0.02)

print("done")
