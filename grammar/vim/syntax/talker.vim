" Highlighting for talker scripts. A word runs up to a space or one of {}()': and its case does not matter. Of two items
" that match at one place, the later wins.
if exists('b:current_syntax')
    finish
endif

syntax case ignore
syntax iskeyword 33-255,^{,^},^(,^),^',^:,^"
syntax sync maxlines=1

" Any other word is taken whole, so that nothing is found inside it.
syntax match talkerWord /\k[^[:space:]{}()':]*/
syntax match talkerName /\%(\/\/\)\@!\k\+/ contained
syntax match talkerNumber /[-+]\=\%(\d\+\.\=\d*\|\.\d\+\)\%(,\%(\d\+\.\=\d*\|\.\d\+\)\)\=\>/
syntax match talkerComment "//.*" contains=@Spell
syntax region talkerString start=/"/ skip=/\\"/ end=/"\|$/ contains=talkerEscape,talkerEnumValue
syntax match talkerEscape /\\"/ contained
syntax match talkerEnumValue /\[\w\+::\w\+\]/ contained

syntax keyword talkerInclude #include
syntax keyword talkerEntry rule response criterion enumeration nextgroup=talkerName skipwhite
syntax keyword talkerEntry criteria
syntax keyword talkerKind speak sentence scene print entityio vscript vscript_file
syntax keyword talkerOption applycontext applycontexttoenemy applycontexttosquad applycontexttoworld
syntax keyword talkerOption forceweight matchonce required weight
syntax keyword talkerOption norepeat permitrepeats sequential displayfirst displaylast fire then
syntax keyword talkerOption defaultdelay delay nodelay predelay respeakdelay weapondelay
syntax keyword talkerOption noscene odds soundlevel speakonce stop_on_nonidle

highlight default link talkerComment Comment
highlight default link talkerEntry Keyword
highlight default link talkerEnumValue Constant
highlight default link talkerEscape SpecialChar
highlight default link talkerInclude Include
highlight default link talkerKind Type
highlight default link talkerName Function
highlight default link talkerNumber Number
highlight default link talkerOption Keyword
highlight default link talkerString String

let b:current_syntax = 'talker'
