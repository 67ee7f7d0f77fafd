-- Numbers and the standard library, at their edges.
math.randomseed(2)
local bits = buffer.create(8)
for _ = 1, 2000 do
	buffer.writeu32(bits, 0, math.random() * 2 ^ 32)
	buffer.writeu32(bits, 4, math.random() * 2 ^ 32)
	local number = buffer.readf64(bits, 0)
	assert(number ~= number or tonumber(tostring(number)) == number, tostring(number))
end
assert(`{0.000001} {1e-7} {123456789012345680000} {-1.5e300} {0.1 + 0.7}` == "0.000001 1e-07 123456789012345680000 -1.5e+300 0.7999999999999999")
assert(tonumber("-inf") == -math.huge and tonumber("nan") ~= tonumber("nan") and 1 / tonumber("-0") < 0 and tonumber("1e") == nil)

-- No function hands out one of Lua's integers, which would wrap, or raise when divided by zero.
for i, number in { ("a"):len(), ("a"):byte(), (("a"):find("a")), utf8.len("a"), select("#", 1), table.pack(1).n, (next({ 1 })),
	tonumber("1"), tonumber("1", 2), math.floor(1.5), table.find({ 1 }, 1), (string.unpack("B", "a")), rawlen({ 1 }), os.time() } do
	assert(number // (number - number) == math.huge, `item {i}`)
end

assert(("%5.1f|%*|%s|%x|%%|%c"):format(2.25, nil, 1 / 4, -1, 65) == "  2.2|nil|0.25|ffffffffffffffff|%|A")
assert(not pcall(string.format, "%d") and not pcall(string.format, "%", 1) and not pcall(string.format, "%p", {}))
assert(string.rep("", 2 ^ 60) == "" and string.len(12) == 2 and ("a,b,"):split()[3] == "")

buffer.writei16(bits, 0, -2)
buffer.writebits(bits, 21, 12, 0xABC)
assert(buffer.readi16(bits, 0) == -2 and buffer.readu16(bits, 0) == 65534 and buffer.readbits(bits, 21, 12) == 0xABC)
buffer.fill(bits, 0, 46)
buffer.writestring(bits, 0, "abc")
buffer.copy(bits, 1, bits, 0, 3)
assert(buffer.tostring(bits) == "aabc...." and type(bits) == "buffer")
for _, call in { { "readf64", 1 }, { "readu8", -1 }, { "writeu16", 7, 0 }, { "fill", 9, 0 }, { "copy", 4, bits }, { "readbits", 60, 5 } } do
	assert(select(2, pcall(buffer[call[1]], bits, unpack(call, 2))):find("out of bounds"), call[1])
end

local v = vector.create(1, 2, 3)
assert(tostring(2 * v // 4 - vector.one) == "-1, 0, 0" and v.z == 3 and -v == v * -1 and type(v) == "vector")
assert(vector.cross(vector.create(1, 0, 0), vector.create(0, 1, 0)) == vector.create(0, 0, 1))
assert(select(2, pcall(function() return v.w end)):find('w is not a valid member of vector; the nearest are'))
assert(not pcall(function() v.x = 0 end) and not pcall(function() return v + 1 end))

assert(os.time({ year = 2000, month = 3, day = 1, hour = 0 }) == 951868800 and os.date("%F %T", 951868799) == "2000-02-29 23:59:59")
assert(os.time(os.date("*t")) == os.time() and os.date("%Y") == "2025")

local function peek() return hidden end
setfenv(peek, { hidden = "its own" })
assert(peek() == "its own" and hidden == nil and getfenv(peek).hidden == "its own")

for _, name in { "io", "load", "dofile", "loadfile", "package" } do assert(getfenv()[name] == nil and _G[name] == nil, name) end
for _, name in { "execute", "remove", "rename", "getenv", "exit", "tmpname" } do assert(os[name] == nil, name) end
assert(string.dump == nil and ("").dump == nil and debug.sethook == nil and debug.getregistry == nil)
print("done")
