" Indents Tenet as `tenet fmt` does: a level for each open bracket, and one more for a line that carries on another.
if exists('b:did_indent')
    finish
endif
let b:did_indent = 1

setlocal autoindent indentexpr=TenetIndent(v:lnum) indentkeys=0{,0},0),0],0=when,0=prefer,0==>,!^F,o,O
let b:undo_indent = 'setlocal autoindent< indentexpr< indentkeys<'

" A line's code, without its comments and with its strings emptied.
function! s:Code(number) abort
    let l:text = getline(a:number)
    if s:StartsInComment(a:number)
        let l:text = '/*' . l:text
    endif
    let l:pattern = '\("\)\%([^"\\]\|\\.\)*"\=\|//.*\|/\*.\{-}\%(\*/\|$\)'
    return trim(substitute(l:text, l:pattern, '\1\1', 'g'))
endfunction

function! s:StartsInComment(number) abort
    let l:is_comment = synIDattr(synID(a:number, 1, 0), 'name') =~# 'Comment$'
    return l:is_comment && getline(a:number) !~# '^/[/*]'
endfunction

function! s:PreviousCodeLine(number) abort
    let l:number = prevnonblank(a:number - 1)
    while l:number > 0 && s:Code(l:number) ==# ''
        let l:number = prevnonblank(l:number - 1)
    endwhile
    return l:number
endfunction

" Gives the line and the kind of the innermost bracket that is open where a line starts, or [0, '{'] at the top.
function! s:OpenBracket(number) abort
    let l:depth = 0
    let l:number = s:PreviousCodeLine(a:number)
    while l:number > 0
        let l:code = s:Code(l:number)
        for l:bracket in reverse(split(substitute(l:code, '[^][(){}]', '', 'g'), '\zs'))
            let l:depth += l:bracket =~# '[])}]' ? 1 : -1
            if l:depth < 0
                return [l:number, l:bracket]
            endif
        endfor
        " A declaration at the margin ends the search, which would otherwise read the whole file for each line.
        if l:depth == 0 && indent(l:number) == 0 && l:code =~# '^\h'
            break
        endif
        let l:number = s:PreviousCodeLine(l:number)
    endwhile
    return [0, '{']
endfunction

function! TenetIndent(number) abort
    if s:StartsInComment(a:number)
        return -1
    endif
    let [l:opener, l:bracket] = s:OpenBracket(a:number)
    let l:level = l:opener ? indent(l:opener) + shiftwidth() : 0
    let l:code = s:Code(a:number)
    if l:code =~# '^[])}]'
        return max([l:level - shiftwidth(), 0])
    endif

    let l:above = s:PreviousCodeLine(a:number)
    let l:previous = s:Code(l:above)
    let l:is_list = l:bracket !=# '{' || s:Code(l:opener) =~# '\<\%(enum\|prefab\)\s\+\h'
    let l:ends_item = l:previous =~# '^$\|[[({};]$\|^@\w\+\%(([^)]*)\)\=$' || (l:is_list && l:previous =~# ',$')
    if l:ends_item || l:code =~# '^{'
        return l:level
    endif

    " Criteria that run on from a `when` or `prefer` line of their own go one level deeper.
    if l:code !~# '^\%(when\>\|prefer\>\|=>\)' && indent(l:above) > l:level
        return indent(l:above) + (l:previous =~# '^\%(when\|prefer\)\>' ? shiftwidth() : 0)
    endif
    return l:level + shiftwidth()
endfunction
