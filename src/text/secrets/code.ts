const expressions = [
  // A call, an index or a generic type.
  /^[!&*@(+-]{0,3}[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)#?[A-Za-z_$][\w$]*)*[([<](?:[\w.$]*(?:$|[()[\]>,:])|[\w.]+[+-]\w+$|[{/&*-])/,
  // The name of a type or a constant.
  /^(?:[a-z\d_]+\.)?_?[A-Za-z][A-Za-z\d]*(?:Key|Token|Str|String|Type|Field|Credentials?)(?:\[\])?$/,
  // A property.
  /^[!&*@]{0,2}[A-Za-z_$][A-Za-z_$\d]{0,30}(?:(?:\??\.|::|->)#?[A-Za-z_$]{1,40}\d{0,2})+!?$/,
  /^(?:[([{]|\/(?![A-Za-z\d+/=]{20})|!+[A-Za-z_$]*$|[&*][a-z]|[A-Z]+_[A-Z_]+=)/,
];
const SECRET_VARIABLE =
  /^(?![A-Z][a-z])[A-Za-z_$]*(?:[Pp]ass|[Pp]w|[Ss]ecret|[Tt]oken|[Kk]ey|[Aa]uth)[A-Za-z_$]*\d?$/;

/** Whether an unquoted value is an expression in a program, given the text after it. */
export function isCode(value: string, after: string): boolean {
  if (expressions.some((pattern) => pattern.test(value))) return true;
  if (/^[A-Za-z_][\w.]*[([]/.test(value) && /^["')\],]/.test(after)) return true;
  if (!SECRET_VARIABLE.test(value)) return false;
  return /[_$A-Z]|^pass(?:word)?$/.test(value) || /^(?:[,;)]| ?[}|?=])/.test(after);
}

/** As `isCode`, after a shell's NAME=, where nearly everything is a literal. */
export function isShellCode(value: string, after: string): boolean {
  if (/^[A-Z]+_[A-Z_]+=/.test(value)) return true;
  return /^[A-Za-z_][\w.]*[([][\w.]*$/.test(value) && /^["')\]]/.test(after);
}
