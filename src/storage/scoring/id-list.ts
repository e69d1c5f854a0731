const COMMA = 44;
const ZERO = 48;

/** Reads what `group_concat` makes of whole numbers, which is far faster than a row for each. */
export function parseIds(list: string | null | undefined): Int32Array {
  if (!list) return new Int32Array(0);
  const ids = new Int32Array((list.length + 1) >> 1);
  let count = 0;
  let id = 0;
  for (let at = 0; at < list.length; at++) {
    const code = list.charCodeAt(at);
    if (code === COMMA) {
      ids[count++] = id;
      id = 0;
    } else id = id * 10 + code - ZERO;
  }
  ids[count++] = id;
  return ids.subarray(0, count);
}

/** Sorts a list that as a rule is sorted already. */
export function rising(ids: Int32Array): Int32Array {
  for (let at = 1; at < ids.length; at++)
    if ((ids[at] ?? 0) < (ids[at - 1] ?? 0)) return ids.sort();
  return ids;
}
