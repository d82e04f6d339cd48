" Highlighting for Tenet.
"
" Most of Tenet's words are also good names, so this follows three states. At the top, a declaration or a statement may
" start. A phrase is the rest of one, up to a brace or a semicolon, and there a word is a name. Straight after an operand
" no name can stand, so there `weight` and its like are keywords. Of two items that match at one place, the later wins.
if exists('b:current_syntax')
    finish
endif
let s:cpoptions = &cpoptions
set cpoptions&vim

syntax case match
syntax iskeyword @,48-57,_,192-255
syntax sync minlines=300

" What follows a word that starts a declaration, and never one that is a name.
let s:before_name = '\%(\s\+\%(\%(as\|has\|in\)\>\)\@!\h\|\s*\%($\|\/[/*]\)\)\@='
let s:phrase = ' end=/\ze[{};]/ contains=@tenetInPhrase'
let s:operand = ' contained nextgroup=@tenetAfterOperand skipwhite skipempty'

syntax cluster tenetComments contains=tenetComment,tenetDocComment
syntax cluster tenetInPhrase contains=@tenetComments,tenetAttribute,tenetOperator,tenetWordOperator,tenetControl,
    \tenetDefine,tenetName,tenetCall,tenetType,tenetConstant,tenetLabel,tenetPrimitive,tenetBuiltin,tenetEnumValue,
    \tenetLiteral,tenetNumber,tenetBadNumber,tenetString,tenetTag,tenetClose
syntax cluster tenetAfterOperand contains=tenetOption,tenetOnce,tenetMember,tenetLateComment,tenetLateDocComment

" The top

execute 'syntax region tenetPhrase start=/[^[:space:]{};]/' . s:phrase
syntax match tenetField /\<\h\w*\ze\s*:/
execute 'syntax match tenetModifier /\<\%(export\|extend\|extern\|override\|pure\|timed\)\>' . s:before_name . '/'
execute 'syntax match tenetDeclare /\<\%(component\|event\|module\|prefab\|query\|relation\|ruleset\|singleton'
    \ . '\|struct\)\>' . s:before_name . '/ nextgroup=tenetTypeName skipwhite'
execute 'syntax match tenetDeclare /\<criterion\>' . s:before_name . '/ nextgroup=tenetFunctionName skipwhite'
syntax match tenetDeclare /\<test\>\ze\s*\%("\|$\|\/[/*]\)/
syntax match tenetImport /\<import\>\ze\s*\%("\|$\|\/[/*]\)/
syntax match tenetTrigger /\<\%(init\|load\|shutdown\|update\)\>\ze\s*\%({\|$\|\/[/*]\)/

function! s:Head(group, start, contains) abort
    execute 'syntax region tenetHead matchgroup=' . a:group . ' start=/\<' . a:start . '/' . s:phrase . a:contains
endfunction

call s:Head('tenetDeclare', 'rule\>' . s:before_name, ',tenetRuleName')
call s:Head('tenetDeclare', 'system\>' . s:before_name, ',tenetSystemName')
call s:Head('tenetTrigger', 'on\>' . s:before_name, ',tenetChange')
call s:Head('tenetTrigger', 'explain\>' . s:before_name, '')
call s:Head('tenetTrigger', '\%(update\s\+every\>\|every\>' . s:before_name . '\|every\ze\s\+\d\)', '')
execute 'syntax region tenetEnum matchgroup=tenetDeclare start=/\<enum\>' . s:before_name . '/ end=/\ze[};]/'
    \ . ' contains=@tenetComments,tenetAttribute,tenetTypeName,tenetEnumBody'
syntax region tenetEnumBody start=/{/ end=/\ze[};]/ contained contains=@tenetComments,tenetAttribute,tenetEnumMember
syntax match tenetEnumMember /\h\w*/ contained
syntax match tenetTypeName /\h\w*/ contained
syntax match tenetFunctionName /\h\w*/ contained

" Phrases

syntax keyword tenetControl break cancel continue else expect for if match return when while contained
syntax keyword tenetControl pick contained nextgroup=tenetPickMode skipwhite
syntax keyword tenetWordOperator as has in contained
syntax keyword tenetDefine const let var contained
syntax keyword tenetDefine fn contained nextgroup=tenetFunctionName skipwhite
syntax match tenetPickMode /\%(cycle\|shuffle\)\>/ contained nextgroup=tenetOption skipwhite
syntax match tenetOperator /[-+*/%&^|~!?<>=]\|\.\.=\=/ contained

function! s:Operand(group, pattern) abort
    execute 'syntax match ' . a:group . ' /' . a:pattern . '/' . s:operand
endfunction

let s:digits = '\d\+\%(_\d\+\)*'
call s:Operand('tenetClose', '[])]')
call s:Operand('tenetName', '\h\w*')
call s:Operand('tenetCall', '\h\w*\ze\s*(')
call s:Operand('tenetType', '\u\w*')
call s:Operand('tenetConstant', '\u[A-Z0-9_]\+\>\%(\s*(\)\@!')
call s:Operand('tenetBuiltin', '\%(dt\|now\)\>')
call s:Operand('tenetBuiltin', '\%(abs\|add\|alive\|any\|atan2\|capacity\|ceil\|chance\|clamp\|clear\|cos'
    \ . '\|count\|destroy\|dot\|enable\|enabled\|exp\|first\|floor\|id\|index_of\|insert\|len\|length\|lerp'
    \ . '\|link\|linked\|log\|max\|min\|normalize\|overlaps\|pop\|post\|pow\|print\|push\|random\|remaining'
    \ . '\|remove\|remove_at\|reset\|round\|run\|score\|send\|sign\|sin\|since\|sources\|spawn\|sqrt\|step'
    \ . '\|tan\|targets\|text\|times\|top\|unlink\|unpost\)\ze\s*(')
call s:Operand('tenetPrimitive', '\%(bool\|f32\|f64\|i8\|i16\|i32\|i64\|u8\|u16\|u32\|u64\)\>')
call s:Operand('tenetPrimitive', '\%(\%(:\|->\|\<as\)\s*\[*\)\@20<=\%(choice\|entity\|line\|pointer\|string\)\>\.\@!')
call s:Operand('tenetLabel', '[a-z_]\w*\ze:')
call s:Operand('tenetLiteral', '\%(false\|none\|true\)\>')
call s:Operand('tenetEnumValue', '\.\h\w*')
call s:Operand('tenetBadNumber', '\d[0-9_]*\.\.\@!\w*\|\.\=\d\w*')
call s:Operand('tenetNumber', '0x\x\+\%(_\x\+\)*\>\|0b[01]\+\%(_[01]\+\)*\>')
call s:Operand('tenetNumber', s:digits . '\%(\.' . s:digits . '\)\=\%([eE][+-]\=' . s:digits . '\)\=\>\%(\.\.\@!\)\@!')
call s:Operand('tenetRuleName', '\%(\<rule\s\+\)\@20<=\h\w*')
call s:Operand('tenetSystemName', '\%(\<system\s\+\)\@20<=\h\w*')
syntax match tenetChange /\%(\<on\s\+\)\@20<=\%(change\|enter\|exit\)\ze\s\+for\>/ contained

call s:Operand('tenetTag', '#\h\w*')

execute 'syntax region tenetString matchgroup=tenetString start=/"/ skip=/\\./ end=/"\|$/ keepend contains=@tenetInText'
    \ . s:operand
syntax match tenetBadEscape /\\.\=/ contained
syntax match tenetEscape /\\\%([nrt"\\]\|u{\x\{1,6}}\)/ contained

" Placeholders. Any string may be a line, and whatever is left open in one ends with it.

syntax cluster tenetEscapes contains=tenetEscape,tenetBadEscape
syntax cluster tenetInText contains=@tenetEscapes,tenetApostrophes,tenetQuoted,tenetValue,tenetSelect,tenetPlural,@Spell
let s:path = '{\s*\h\w*\%(\.\h\w*\)*\s*'
execute 'syntax match tenetValue /' . s:path . '}/ contained contains=tenetPlaceholder'
execute 'syntax match tenetSelect /' . s:path . '\ze,\s*select\s*,/ contained contains=tenetPlaceholder'
    \ . ' nextgroup=tenetSelectCases'
execute 'syntax match tenetPlural /' . s:path . '\ze,\s*\%(plural\|selectordinal\)\s*,/ contained'
    \ . ' contains=tenetPlaceholder nextgroup=tenetPluralCases'
syntax cluster tenetInChoice contains=@tenetEscapes,tenetCase,tenetChoiceKind
syntax region tenetSelectCases start=/,/ end=/}/ contained contains=@tenetInChoice,tenetSelected
syntax region tenetPluralCases start=/,/ end=/}/ contained contains=@tenetInChoice,tenetCounted
syntax match tenetCase /\h\w*\|=-\=\d\+/ contained
syntax region tenetSelected matchgroup=tenetBrace start=/{/ end=/}/ contained contains=@tenetInText
syntax region tenetCounted matchgroup=tenetBrace start=/{/ end=/}/ contained
    \ contains=@tenetInText,tenetCount,tenetQuotedCount
syntax match tenetPlaceholder /\h\w*/ contained
syntax match tenetChoiceKind /\<\%(plural\|select\|selectordinal\)\ze\s*,/ contained
syntax match tenetCount /#/ contained
syntax match tenetApostrophes /''/ contained
syntax region tenetQuoted start=/'[{}]/ skip=/''/ end=/'/ contained contains=@tenetEscapes
syntax region tenetQuotedCount start=/'#/ skip=/''/ end=/'/ contained contains=@tenetEscapes

" After an operand

syntax match tenetOption /\<\%(after\|before\|cooldown\|odds\|per\|picks\|prefer\|priority\|title\|utility\|weight\)\>/ contained
call s:Operand('tenetOnce', '\<once\>')
call s:Operand('tenetMember', '\.\s*\h\w*')

" Anywhere

syntax match tenetAttribute /@\s*\h\w*/ nextgroup=tenetSettings skipwhite
syntax region tenetSettings start=/(/ end=/)\|\ze[{};]/ contained contains=@tenetComments,tenetString,tenetNumber

" A comment that follows an operand leaves the state as it was.
for [s:prefix, s:options] in [['tenet', ''], ['tenetLate', s:operand]]
    execute 'syntax match ' . s:prefix . 'Comment "//.*" contains=@Spell' . s:options
    execute 'syntax match ' . s:prefix . 'DocComment "////\@!.*" contains=@Spell' . s:options
    execute 'syntax region ' . s:prefix . 'Comment start="/\*" end="\*/" contains=@Spell' . s:options
endfor

for [s:standard, s:groups] in items({
    \ 'Comment': ['Comment', 'LateComment'],
    \ 'Constant': ['Case', 'Constant', 'EnumMember', 'EnumValue'],
    \ 'Boolean': ['Literal'],
    \ 'Error': ['BadEscape', 'BadNumber'],
    \ 'Function': ['Call', 'FunctionName', 'RuleName'],
    \ 'Identifier': ['Count', 'Field', 'Label', 'Placeholder'],
    \ 'Include': ['Import'],
    \ 'Keyword': ['ChoiceKind', 'Declare', 'Define', 'Once', 'Option', 'WordOperator'],
    \ 'Number': ['Number'],
    \ 'Operator': ['Operator'],
    \ 'PreProc': ['Attribute', 'Settings'],
    \ 'Special': ['Builtin', 'Change', 'PickMode'],
    \ 'SpecialChar': ['Brace', 'Escape', 'Plural', 'PluralCases', 'Select', 'SelectCases', 'Value'],
    \ 'SpecialComment': ['DocComment', 'LateDocComment'],
    \ 'Statement': ['Control', 'Trigger'],
    \ 'StorageClass': ['Modifier'],
    \ 'String': ['Apostrophes', 'Counted', 'Quoted', 'QuotedCount', 'Selected', 'String'],
    \ 'Tag': ['Tag'],
    \ 'Type': ['Primitive', 'SystemName', 'Type', 'TypeName'],
    \ })
    for s:group in s:groups
        execute 'highlight default link tenet' . s:group s:standard
    endfor
endfor

let b:current_syntax = 'tenet'
let &cpoptions = s:cpoptions
