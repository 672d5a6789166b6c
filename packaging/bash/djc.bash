# Bash completion for djc, sim-dism and dj-grade. The options come from each program's own --help.

_djc_values() {
  case $1 in
    --edition) echo 2016 2017 2020 2021 2022 2023 2024 2025 all ;;
    --with | --without)
      echo for while less greater and or parameter-lists bool static instanceof final assert object-keyword \
        leading-zeros
      ;;
    --underscores) echo none inner anywhere ;;
    --precedence) echo A B C ;;
    --branch) echo blt bgt ;;
    --emit) echo tokens ast ast-dot symbols ir cfg-dot passes html ;;
    # djc lists the passes when it is given a name that is none of them.
    --only | --skip) "$2" "$1=?" 2>&1 | sed -n 's/.*{\(.*\)}.*/\1/p' | tr , ' ' ;;
    --layout) echo own course ;;
    --diagnostics) echo text json course ;;
    --engine) echo auto interpreter jit ;;
    --stage) echo lex parse ast check run ;;
    --level) echo 1 2 3 ;;
    --format) echo text gradescope junit csv ;;
  esac
}

# When this offers nothing, bash offers the names of files.
_djc_complete() {
  local program=$1 word=$2 option=$3 subcommand=() values
  # Bash splits `--emit=ast` into three words, and at `--emit=` passes an empty one after `--emit`.
  [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $program == *dj-grade ]] && ((COMP_CWORD > 1)) && subcommand=("${COMP_WORDS[1]}")
  values=$(_djc_values "$option" "$program")

  if [[ $values ]]; then
    # In a list such as `for,wh`, only what follows the last comma is completed.
    mapfile -t COMPREPLY < <(compgen -P "${word%"${word##*,}"}" -W "$values" -- "${word##*,}")
  elif [[ $word == -* ]]; then
    values=$("$program" "${subcommand[@]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]+' | sort -u)
    [[ $program == *djc ]] && values+=' -O0 -w -Wall -Werror -Wno-error'
    mapfile -t COMPREPLY < <(compgen -W "$values" -- "$word")
  elif [[ $program == *dj-grade ]]; then
    ((COMP_CWORD > 1)) || mapfile -t COMPREPLY < <(compgen -W 'run record fuzz reduce explain generate coverage' -- "$word")
  else
    local unwanted='!*.dj'
    [[ $program == *sim-dism || $option == --dism ]] && unwanted='!*.dism'
    [[ $option == --input || $option == -o ]] && unwanted=''
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X "$unwanted" -- "$word")
  fi
}

complete -o default -F _djc_complete djc sim-dism dj-grade
