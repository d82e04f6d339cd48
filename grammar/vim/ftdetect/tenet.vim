" Vim sources this file inside its own group of autocommands.
" vint: -ProhibitAutocmdWithNoGroup
autocmd BufNewFile,BufRead *.tenet setlocal filetype=tenet
autocmd BufNewFile,BufRead */scripts/talker/*.txt setlocal filetype=talker
