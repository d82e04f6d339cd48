-- For test_neovim.py: formats and saves each program in the folder. It returns their names.
local function is_attached()
    return next(vim.lsp.get_clients and vim.lsp.get_clients({ bufnr = 0 }) or vim.lsp.buf_get_clients(0))
end

return function()
    local names = vim.fn.glob("*.tenet", false, true)
    for _, name in ipairs(names) do
        vim.cmd("edit " .. name)
        assert(vim.wait(60000, is_attached, 10), "waited in vain for the server")
        if vim.lsp.buf.format then
            vim.lsp.buf.format({ timeout_ms = 60000 })
        else
            vim.lsp.buf.formatting_sync(nil, 60000)
        end
        vim.cmd("write")
    end
    return names
end
