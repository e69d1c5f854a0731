/** Whether one letter added, dropped or changed, or two swapped, turns one word into the other. */
export function isOneSlipFrom(typed: string, meant: string): boolean {
  let at = 0;
  while (at < meant.length && typed[at] === meant[at]) at++;
  const [a, b] = [typed.slice(at), meant.slice(at)];
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return a !== b && (isSwap || a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1));
}
