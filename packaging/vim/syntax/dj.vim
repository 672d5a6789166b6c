" Diminished Java, with the keywords of every edition.
if exists('b:current_syntax')
  finish
endif

syntax keyword djStructure class extends main static final
syntax keyword djStatement if else for while assert new instanceof
syntax keyword djType nat bool Object
syntax keyword djConstant true false null this
syntax keyword djFunction printNat readNat
syntax match djNumber /\<\d\+/
syntax match djComment "//.*" contains=@Spell

highlight default link djStructure Structure
highlight default link djStatement Statement
highlight default link djType Type
highlight default link djConstant Constant
highlight default link djFunction Function
highlight default link djNumber Number
highlight default link djComment Comment

let b:current_syntax = 'dj'
