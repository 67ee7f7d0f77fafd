-- IKControl.
local expect = require("./expect")
local near, make = expect.near, expect.make
local character = game.Players.LocalPlayer.Character
local hand, head = character.RightHand, character.Head
character:PivotTo(CFrame.new(5, 3, 2) * expect.turn(0, 70, 0))
local base, rest = character:GetPivot(), hand.CFrame
local target = make("Attachment", { CFrame = CFrame.new(1, 0.8, -1.1) * expect.turn(90, 0, 0), Parent = character.HumanoidRootPart })

local reach = make("IKControl", { ChainRoot = character.RightUpperArm, EndEffector = hand, Target = target, Parent = character.Humanoid })
task.wait(0.5)
near(hand.CFrame, target.WorldCFrame, 0.01)
reach.Type, reach.EndEffector = Enum.IKControlType.Position, hand.RightGripAttachment
task.wait(0.5)
near(hand.RightGripAttachment.WorldPosition, target.WorldPosition, 0.01)
reach.Enabled = false
task.wait(0.1)
near(hand.CFrame, rest)

target.WorldPosition = base * Vector3.new(-6, 4, -6)
local look = make("IKControl", { Type = "LookAt", ChainRoot = character.UpperTorso, EndEffector = head, Target = target, Parent = character.Humanoid })
task.wait(0.5)
near(head.CFrame.LookVector, (target.WorldPosition - head.Position).Unit, 0.05)
look:Destroy()
task.wait(0.1)
near(head.CFrame.LookVector, base.LookVector)
print("done")
