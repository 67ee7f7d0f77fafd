-- Vector3, CFrame, Color3, Enum and Random.
local expect = require("./expect")
local equal, near, fails, turn = expect.equal, expect.near, expect.fails, expect.turn

equal(tostring(Vector3.new(0.1, -0, 1e20)), "0.1, 0, 100000000000000000000")
equal(Vector3.new(-1.5, 2.5, 0):Floor(), Vector3.new(-2, 2, 0))
equal(Vector3.new(7, 8, 9) // 2, Vector3.new(3, 4, 4))
equal(6 / Vector3.new(1, 2, 3), Vector3.new(6, 3, 2))
equal(Vector3.FromNormalId(Enum.NormalId.Front), -Vector3.zAxis)
near(Vector3.xAxis:Angle(Vector3.zAxis, Vector3.yAxis), -math.pi / 2)
equal(CFrame.new(vector.create(1, 2, 3)).Position, Vector3.new(1, 2, 3))
fails(function() return Vector3.one + 1 end, "Vector3 and number")
fails(function() return Vector3.one.Magnitud end, "Magnitud", '"Magnitude"')
fails(function() return CFrame.new(1, 2, 3, 4) end, "was given 4")
fails(function() return CFrame.Angels(0, 0, 0) end, '"Angles"')

local random = Random.new(7)
local function anyFrame()
	return CFrame.fromAxisAngle(random:NextUnitVector(), random:NextNumber(0, 3)) + random:NextUnitVector() * 5
end
for _ = 1, 40 do
	local a, b, v = anyFrame(), anyFrame(), random:NextUnitVector()
	near(a * a:ToObjectSpace(b), b)
	near(a:PointToObjectSpace(a * v), v)
	near(CFrame.new(a:GetComponents()), a)
	near(CFrame.fromAxisAngle(a:ToAxisAngle()), a.Rotation)
	near(CFrame.fromMatrix(a.Position, a.XVector * 2, a.YVector + a.XVector):Orthonormalize(), a)
	near(CFrame.lookAlong(a.Position, a.LookVector, a.UpVector), a)
	near(CFrame.fromRotationBetweenVectors(v, a.LookVector) * v, a.LookVector)
	near(a:AngleBetween(a:Lerp(b, 0.25)), a:AngleBetween(b) / 4)
	for _, order in Enum.RotationOrder:GetEnumItems() do
		local x, y, z = a:ToEulerAngles(order)
		near(CFrame.fromEulerAngles(x, y, z, order), a.Rotation)
	end
	local color = Color3.new(random:NextNumber(), random:NextNumber(), random:NextNumber())
	equal(Color3.fromHSV(color:ToHSV()):ToHex(), color:ToHex())
end
near(CFrame.lookAt(Vector3.zero, Vector3.yAxis), turn(90, 0, 0))
near(CFrame.lookAt(Vector3.zero, -Vector3.yAxis), turn(-90, 0, 0))
near(CFrame.fromRotationBetweenVectors(Vector3.zAxis, -Vector3.zAxis) * Vector3.zAxis, -Vector3.zAxis)
equal(select("#", CFrame.identity:PointToWorldSpace(Vector3.one, Vector3.zero)), 2)

equal(Color3.fromHex("#f80"), Color3.fromRGB(255, 136, 0))
equal(Color3.fromHSV(1 / 3, 1, 1):ToHex(), "00ff00")
equal(BrickColor.new(Color3.new(1, 0, 0)), BrickColor.new("Really red"))
fails(function() return BrickColor.new("Bright rde") end, '"Bright red"')

equal(({ [Enum.Material.Air] = true })[Enum.Material:FromName("Air")], true)
equal(Enum.RaycastFilterType.Whitelist, Enum.RaycastFilterType.Include)
equal(#Enum.RaycastFilterType:GetEnumItems(), 2)
equal(Enum.AnimationPriority:FromValue(1000).EnumType, Enum.AnimationPriority)
equal(Enum.Axis:FromValue(9), nil)
fails(function() return Enum.AnimationPriority.Acton end, "Enum.AnimationPriority", '"Action"')
fails(function() return Enum.EasingStile end, '"EasingStyle"')

local twin, list = random:Clone(), { 1, 2, 3, 4, 5, 6, 7, 8 }
equal(twin:NextInteger(1, 1e6), random:NextInteger(1, 1e6))
random:Shuffle(list)
assert(table.concat(list) ~= "12345678")
table.sort(list)
equal(table.concat(list), "12345678")

print("done")
