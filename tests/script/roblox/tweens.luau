-- TweenService.
local expect = require("./expect")
local equal, near, fails, listen, make, turn = expect.equal, expect.near, expect.fails, expect.listen, expect.make, expect.turn

local service, Style, Direction = game:GetService("TweenService"), Enum.EasingStyle, Enum.EasingDirection
local function linear(seconds, ...) return TweenInfo.new(seconds, Style.Linear, Direction.In, ...) end
local part, neck = make("Part", {}), game.Players.LocalPlayer.Character.Head.Neck
equal(service:GetValue(0.5, Style.Quad, Direction.Out), 0.75)
fails(function() service:Create(part, linear(1), { Transparancy = 1 }) end, '"Transparency"')
fails(function() service:Create(part, linear(1), { Size = 1 }) end, "Vector3", "number")
fails(function() service:Create(part, linear(1), { Name = "" }) end, "cannot be tweened")

local goal = CFrame.new(8, 0, 0) * turn(0, 80, 0)
local tween = service:Create(part, linear(1), { CFrame = goal, Transparency = 1, Color = Color3.new() })
local heard = listen(tween, "Completed")
tween:Play()
task.wait(0.5)
tween:Pause()
local way = part.Transparency
near(way, 0.5, 0.02)
task.wait(0.2)
near(part.CFrame, CFrame.identity:Lerp(goal, way))
tween:Play()
task.wait(0.55)
equal(heard(), "Completed Completed")
equal(part.CFrame, goal)

tween:Play()
service:Create(part, linear(1), { Reflectance = 1 }):Play()
equal(heard(), "")
service:Create(part, linear(0), { Transparency = 0 }):Play()
equal(heard(), "Completed Cancelled")
task.wait()
equal(part.Transparency, 0)

local rest = neck.C0
local nod = service:Create(neck, linear(0.2, 1, true, 0.1), { C0 = rest * turn(40, 0, 0) })
local began = os.clock()
nod:Play()
equal(nod.PlaybackState, Enum.PlaybackState.Delayed)
task.wait(0.8)
near(neck.Part1.Orientation.X, 40, 4)
nod.Completed:Wait()
near(os.clock() - began, 1, 0.02)
near(neck.C0, rest)

print("done")
