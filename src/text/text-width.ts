/** A CJK character says about as much, and costs a model about as much, as three Latin ones. */
function widthOf(unit: number): number {
  if (unit < 0x1100) return 1;
  // With its low surrogate, an ideograph beyond the basic plane also comes to 3.
  if (unit >= 0xd840 && unit <= 0xd8bf) return 2;
  const isWide =
    unit <= 0x11ff ||
    (unit >= 0x2e80 && unit <= 0x9fff) ||
    (unit >= 0xac00 && unit <= 0xd7ff) ||
    (unit >= 0xf900 && unit <= 0xfaff) ||
    (unit >= 0xff00 && unit <= 0xffef);
  return isWide ? 3 : 1;
}

/** The furthest offset from `from` towards `to`, either way, with at most `width` between. */
export function reach(text: string, from: number, to: number, width: number): number {
  if (Math.abs(to - from) * 3 <= width) return to;
  const step = to < from ? -1 : 1;
  const behind = to < from ? 1 : 0;
  let at = from;
  for (let left = width; at !== to; at += step) {
    left -= widthOf(text.charCodeAt(at - behind));
    if (left < 0) break;
  }
  const splitsPair = at !== to && (text.codePointAt(at - 1) ?? 0) > 0xffff;
  return splitsPair ? at - step : at;
}
