-- The session of test_neovim.py. It returns what it saw.
local function wait_for(what, condition) assert(vim.wait(60000, condition, 10), "waited in vain for " .. what) end

local function type_keys(keys)
    vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "tx", false)
end

local function go_to(pattern)
    vim.fn.cursor(1, 1)
    assert(vim.fn.search(pattern) > 0, pattern)
end

local function has_diagnostics() return #vim.diagnostic.get(0) > 0 end

-- Neovim shows no menu while it replays keys, so this takes the words on their way to it.
local function complete()
    local words
    vim.fn.complete = function(_, items) words = vim.tbl_map(function(item) return item.word end, items) end
    vim.keymap.set("i", "<F2>", function() wait_for("completions", function() return words end) end)
    type_keys("cw<C-X><C-O><F2><Esc>")
    return words
end

return function()
    local seen = {}
    vim.cmd("edit game.tenet")
    wait_for("a warning", has_diagnostics)
    seen.opened = vim.tbl_map(function(found)
        return { vim.diagnostic.severity[found.severity], found.code, found.lnum + 1, found.col }
    end, vim.diagnostic.get(0))

    go_to([[< \zs3]])
    type_keys("a0<Esc>")
    wait_for("the warning to go", function() return not has_diagnostics() end)
    seen.on_disk_when_fixed = table.concat(vim.fn.readfile("game.tenet"), "\n") .. "\n"

    go_to("joy")
    seen.offered = complete()
    type_keys("aanger<Esc>")

    go_to([[print.*\zsanger]])
    type_keys("<C-]>")
    seen.jumped_to = { vim.fn.expand("%:t"), unpack(vim.api.nvim_win_get_cursor(0)) }

    wait_for("the server to attach", function() return vim.bo.omnifunc ~= "" end)
    vim.lsp.buf.rename("fury")
    wait_for("the new name", function() return vim.fn.search("fury", "nw") > 0 end)
    vim.cmd("wall")

    vim.cmd("edit scripts/talker/rules.txt")
    wait_for("the script's diagnostics", has_diagnostics)
    seen.in_script = vim.tbl_map(function(found) return found.message end, vim.diagnostic.get(0))
    seen.clients = #(vim.lsp.get_clients or vim.lsp.get_active_clients)()
    return seen
end
