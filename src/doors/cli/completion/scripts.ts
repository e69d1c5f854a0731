import type { Command } from "commander";
import { type Level, levelsOf, type Word } from "./command-tree.js";

const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
const fishQuoted = (text: string) => `'${text.replace(/['\\]/g, "\\$&")}'`;

/** A function for bash and zsh that takes on a level's words, and fails if there is no such level. */
function enterFunction(levels: Level[], entry: (word: Word) => string): string {
  const list = (words: Word[]) => words.map(entry).join(" ");
  const cases = levels.map(
    ({ path, words, options, valued }) =>
      `    ${quoted(path)}) names=(${list(words)}); flags+=(${list(options)}); valued+='${valued.join(" ")} ' ;;`,
  );
  return `_acervo_enter() {
  case $1 in
${cases.join("\n")}
    *) return 1 ;;
  esac
  level=$1
}`;
}

const bash = (levels: Level[]) => `${enterFunction(levels, ({ word }) => word)}

_acervo() {
  local level word names=() flags=() valued=' ' is_value='' current=\${COMP_WORDS[COMP_CWORD]}
  _acervo_enter acervo
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ $is_value ]]; then [[ $word == = ]] || is_value=''
    elif [[ $valued == *" $word "* ]]; then is_value=1
    elif [[ $word != -* ]]; then _acervo_enter "$level $word" || names=()
    fi
  done
  COMPREPLY=()
  [[ $is_value ]] && return
  [[ $current == -* ]] && names=("\${flags[@]}")
  for word in "\${names[@]}"; do
    if [[ $word == "$current"* ]]; then COMPREPLY+=("$word"); fi
  done
}

complete -o default -F _acervo acervo`;

const described = ({ word, description }: Word) =>
  quoted(description ? `${word}:${description}` : word);

const zsh = (levels: Level[]) => `#compdef acervo
${enterFunction(levels, described)}

_acervo() {
  local level word valued=' ' is_value=''
  local -a names flags
  _acervo_enter acervo
  for word in "\${(@)words[2,CURRENT-1]}"; do
    if [[ -n $is_value ]]; then is_value=''
    elif [[ $valued == *" $word "* ]]; then is_value=1
    elif [[ $word != -* ]]; then _acervo_enter "$level $word" || names=()
    fi
  done
  if [[ -n $is_value ]]; then _files
  elif [[ $PREFIX == -* ]]; then _describe option flags
  elif (( $#names )); then _describe command names
  else _files
  fi
}

if [[ $funcstack[1] == _acervo ]]; then _acervo "$@"; else compdef _acervo acervo; fi`;

function fishRules({ path, words, options, valued }: Level): string[] {
  const here = `complete -c acervo -n "__acervo_at '${path}'"`;
  const rule = path.includes(" ") ? here : "complete -c acervo";
  return [
    ...words.map(({ word, description }) => `${here} -f -a ${word} -d ${fishQuoted(description)}`),
    ...options.map(({ word, description }) => {
      const value = valued.includes(word) ? " -r" : "";
      return `${rule} -l ${word.slice(2)}${value} -d ${fishQuoted(description)}`;
    }),
  ];
}

const fish = (levels: Level[]) => `function __acervo_at
  set -l levels ${levels.map(({ path }) => fishQuoted(path)).join(" ")}
  set -l level acervo
  set -l previous
  for word in (commandline -opc)[2..-1]
    if not contains -- "$previous" ${levels[0]?.valued.join(" ")}; and contains -- "$level $word" $levels
      set level "$level $word"
    end
    set previous $word
  end
  test "$level" = "$argv[1]"
end

${levels.flatMap(fishRules).join("\n")}`;

const writers = { bash, zsh, fish };

export type Shell = keyof typeof writers;

/** The script holds every command and option, so that pressing Tab starts no process. */
export const completionScript = (shell: Shell, program: Command): string =>
  writers[shell](levelsOf(program));
