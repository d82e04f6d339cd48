-- Opens each file. Gives the standard highlight group of every character, or the text after some commands.
local function groups_of_buffer()
    local groups = {}
    for row, line in ipairs(vim.fn.getline(1, "$")) do
        for column in line:gmatch("()[^\128-\191]") do
            groups[#groups + 1] = vim.fn.synIDattr(vim.fn.synID(row, column, 1), "name")
        end
        groups[#groups + 1] = ""
    end
    return groups
end

local links = setmetatable({}, {
    __index = function(known, group)
        known[group] = group ~= "" and vim.fn.execute("highlight " .. group):match("links to (%w+)") or ""
        return known[group]
    end,
})

return function(given)
    return vim.tbl_map(function(path)
        vim.cmd("edit! " .. vim.fn.fnameescape(path))
        if not given.commands then return vim.tbl_map(function(group) return links[group] end, groups_of_buffer()) end
        for _, command in ipairs(given.commands) do
            vim.cmd(command)
        end
        return table.concat(vim.fn.getline(1, "$"), "\n") .. "\n"
    end, given.paths)
end
