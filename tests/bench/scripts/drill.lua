-- drill.tenet in Lua, written for speed: an array for each field, locals throughout, and one reused event table.
-- Usage: drill.lua JOB FRAMES. Prints the CPU time in nanoseconds, and the job's result.
local UNITS = 10000
local x, y, dx, dy, current, limit, armor = {}, {}, {}, {}, {}, {}, {}
for unit = 1, UNITS do
    local i = unit - 1
    x[unit], y[unit], dx[unit], dy[unit] = 0.0, 0.0, i % 7 + 0.0, i % 5 + 0.0
    current[unit], limit[unit], armor[unit] = i % 100, 100, i % 2 == 0 and i % 3
end

local jobs = {}

function jobs.moving(frames)
    local xs, ys, dxs, dys, step = x, y, dx, dy, 0.125
    for _ = 1, frames do
        for unit = 1, UNITS do
            xs[unit] = xs[unit] + dxs[unit] * step
            ys[unit] = ys[unit] + dys[unit] * step
        end
    end
    local sum = 0.0
    for unit = 1, UNITS do sum = sum + xs[unit] + ys[unit] end
    return sum
end

function jobs.healing(frames)
    local currents, limits, recovered = current, limit, 0
    for _ = 1, frames do
        for unit = 1, UNITS do
            local health = currents[unit]
            if health < limits[unit] then
                currents[unit] = health + 3
            else
                currents[unit] = health - 50
                recovered = recovered + 1
            end
        end
    end
    return recovered
end

local function fibonacci(n)
    if n < 2 then return n end
    return fibonacci(n - 1) + fibonacci(n - 2)
end

function jobs.recursing(frames)
    local sum = 0
    for _ = 1, frames do sum = sum + fibonacci(18) end
    return sum
end

local function mitigated(amount, points)
    if amount <= points then return 1 end
    return amount - points
end

function jobs.calling(frames)
    local sum = 0
    for frame = 0, frames - 1 do
        for i = 0, UNITS - 1 do sum = sum + mitigated(i, frame) end
    end
    return sum
end

local dealt = 0
local on_damage = {
    function(target, hit)
        local points = armor[target]
        if points then hit.amount = hit.amount - points end
    end,
    function(target, hit)
        local health = current[target]
        if not health then return end
        current[target] = health - hit.amount
        dealt = dealt + hit.amount
    end,
}

local function send(handlers, target, event)
    for i = 1, #handlers do
        if handlers[i](target, event) then return false end
    end
    return true
end

function jobs.sending(frames)
    local hit = {}
    for _ = 1, frames do
        for unit = 1, UNITS do
            hit.amount = 5
            send(on_damage, unit, hit)
        end
    end
    return dealt
end

local job, frames = jobs[arg[1]], tonumber(arg[2])
local start = os.clock()
local result = job(frames)
print(string.format("time %.0f\nresult %.17g", (os.clock() - start) * 1e9, result))
