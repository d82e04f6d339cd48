-- Calls the function that $TENET_SCRIPT returns with ~/given.json, writes its result to ~/result.json, and quits.
local succeeded, failure = xpcall(function()
    local given = vim.fn.json_decode(vim.fn.readfile(vim.env.HOME .. "/given.json"))
    local result = dofile(vim.env.TENET_SCRIPT)(given)
    vim.fn.writefile({ vim.fn.json_encode(result) }, vim.env.HOME .. "/result.json")
end, debug.traceback)
if not succeeded then io.stderr:write(failure, "\n") end
vim.cmd(succeeded and "qall!" or "cquit!")
