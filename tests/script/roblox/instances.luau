-- The tree, its signals, attributes and tags; and what is said of a mistake.
local expect = require("./expect")
local equal, fails, listen, make, turn = expect.equal, expect.fails, expect.listen, expect.make, expect.turn

fails(function() Instance.new("Moter6D") end, "Moter6D", '"Motor6D"')
fails(function() Instance.new("BasePart") end, "BasePart")
fails(function() game:GetService("TwenService") end, '"TweenService"')
local character = game.Players.LocalPlayer.Character
fails(function() return character.Haed end, 'Model "Workspace.Player1"', '"Head"')
fails(function() character.Head.Positon = Vector3.one end, '"Position"')
fails(function() character.Head.Size = 2 end, "Size", "Vector3 expected, got number")
fails(function() character.Head.ClassName = "Folder" end, "read only")
fails(function() character.Head.Neck.Part0 = character end, "BasePart expected")
fails(function() character.Head.Material = Enum.Axis.X end, "Enum.Material")
fails(function() character.FindFirstChild("Head") end, "Expected ':' not '.'")
fails(function() character.Parent = character.Head end, "circular")
fails(function() workspace:Destroy() end, "locked")
fails(function() character:GetPropertyChangedSignal("Nmae") end, '"Name"')

local top, middle, leaf = make("Folder", { Name = "Top" }), make("Model", { Name = "Middle" }), make("Part", { Name = "Leaf" })
leaf.Parent = middle
local fromTop = listen(top, "ChildAdded", "ChildRemoved", "DescendantAdded", "DescendantRemoving")
local fromLeaf = listen(leaf, "AncestryChanged", "Changed", "AttributeChanged", "Destroying")
middle.Parent = top
equal(fromTop(), "ChildAdded Middle; DescendantAdded Middle; DescendantAdded Leaf")
equal(fromLeaf(), "AncestryChanged Middle Top")
equal(leaf:GetFullName(), "Top.Middle.Leaf")
equal(leaf:FindFirstAncestorWhichIsA("PVInstance"), middle)
equal(top:FindFirstChildWhichIsA("BasePart", true), leaf)
equal(top:FindFirstChild("Leaf"), nil)
leaf.Parent = top
equal(fromTop(), "ChildAdded Leaf")
fromLeaf()

leaf.Transparency, leaf.Anchored = 0.5, nil
leaf.Transparency = 0.5
leaf.CFrame = CFrame.new(1, 0, 0)
leaf.Material = "Neon"
equal(fromLeaf(), "Changed Transparency; Changed CFrame; Changed Position; Changed Material")
local value = make("IntValue", {})
local fromValue = listen(value, "Changed")
value.Value, value.Name = 2.6, "Count"
equal(fromValue(), "Changed 3")

local attributes = { Text = "a\0b", Number = 0.1, Flag = false, Place = Vector3.one, Frame = turn(10, 20, 30), Tint = Color3.new(1, 0, 0), Item = Enum.Axis.Y }
for name, attribute in attributes do
	leaf:SetAttribute(name, attribute)
end
fromLeaf()
leaf:SetAttribute("Number", 0.1)
leaf:SetAttribute("Text", nil)
equal(fromLeaf(), "AttributeChanged Text")
attributes.Text = nil
local copied = leaf:Clone():GetAttributes()
for name, attribute in attributes do
	equal(copied[name], attribute)
end
equal(leaf:GetAttribute("Text"), nil)
fails(function() leaf:SetAttribute("Parts", {}) end, "table is not a supported")
fails(function() leaf:SetAttribute("two words", 1) end, "cannot name")

local collection, tagged = game:GetService("CollectionService"), {}
collection:GetInstanceAddedSignal("b"):Connect(function(instance) table.insert(tagged, instance) end)
for _, tag in { "a", "b", "c", "b" } do
	collection:AddTag(leaf, tag)
end
leaf:RemoveTag("a")
equal(table.concat(leaf:GetTags()), "bc")
top.Parent = workspace
equal(#tagged, 1)
equal(collection:GetTagged("c")[1], leaf)

middle.PrimaryPart = make("Part", { Name = "Kept", Parent = middle })
make("ObjectValue", { Value = leaf, Parent = middle })
make("Part", { Archivable = false, Parent = middle })
local clone = middle:Clone()
equal(#clone:GetChildren(), 2)
equal(clone.PrimaryPart, clone.Kept)
equal(clone.ObjectValue.Value, leaf)

task.delay(0.1, function() middle.Name = "Late" end)
equal(top:WaitForChild("Late"), middle)
equal(top:WaitForChild("Never", 0.1), nil)
game:GetService("Debris"):AddItem(leaf, 0.1)
fromLeaf()
task.wait(0.2)
equal(fromLeaf(), "Destroying; AncestryChanged Leaf nil; Changed Parent")

local http = game:GetService("HttpService")
local text = http:JSONEncode({ 1, 0.1, "a\"\n\u{e9}", false, {}, { at = { 1e21 } } })
equal(text, '[1,0.1,"a\\"\\n\u{e9}",false,[],{"at":[1e+21]}]')
equal(http:JSONEncode(http:JSONDecode(text)), text)
equal(http:JSONEncode({ 0 / 0, Vector3.one }), "[null,null]")
fails(function() http:JSONDecode("[1,") end, "line 1")
fails(function() http:JSONEncode("\255") end, "UTF-8")
local ring = {}
ring.next = ring
fails(function() http:JSONEncode(ring) end, "cyclic")
assert(http:GenerateGUID():match("^{%x+%-%x+%-4%x+%-%x+%-%x+}$") and #http:GenerateGUID(false) == 36)
assert(http:GenerateGUID() ~= http:GenerateGUID())

local order, runService = {}, game:GetService("RunService")
for _, priority in { 300, 100 } do
	runService:BindToRenderStep(tostring(priority), priority, function()
		table.insert(order, priority)
		runService:UnbindFromRenderStep(tostring(priority))
	end)
end
task.wait(0.1)
equal(table.concat(order, " "), "100 300")

print("done")
