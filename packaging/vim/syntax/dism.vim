" DISM, the Diminished Instruction Set Machine.
if exists('b:current_syntax')
  finish
endif

syntax keyword dismOpcode add sub mul mov lod str jmp beq blt bgt rdn ptn hlt
syntax match dismNumber /-\=\<\d\+/
syntax match dismLabel /#[A-Za-z0-9]\+:\=/
syntax match dismComment /;.*/ contains=@Spell

highlight default link dismOpcode Statement
highlight default link dismNumber Number
highlight default link dismLabel Identifier
highlight default link dismComment Comment

let b:current_syntax = 'dism'
