" Options for Tenet files. 'formatprg' is left alone: `tenet fmt` takes whole files, and `gq` should wrap comments.
if exists('b:did_ftplugin')
    finish
endif
let b:did_ftplugin = 1

setlocal comments=s1:/*,mb:*,ex:*/,:///,:// commentstring=//\ %s
setlocal formatoptions-=t formatoptions+=croqlj
setlocal expandtab shiftwidth=4 softtabstop=4 textwidth=120
let &l:include = '^\s*import\s*"'
let &l:makeprg = 'tenet check %:S'
let &l:errorformat = '%f:%l:%c: %trror: %m,%f:%l:%c: %tarning: %m,%f:%l:%c: %tote: %m,%-G%.%#'

let b:undo_ftplugin = 'setlocal comments< commentstring< formatoptions< expandtab< shiftwidth< softtabstop<'
let b:undo_ftplugin .= ' textwidth< include< makeprg< errorformat<'
