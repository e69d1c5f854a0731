import { requirePeriod } from "../text/dates.js";
import type { Session } from "../workspace/session.js";
import { iso } from "./front-matter-fields.js";
import { requireItem } from "./lookup.js";
import { isLabel, isUrl, splitRef } from "./refs.js";

export function resolveDate(given: string | undefined, field: string): string | undefined {
  return given === undefined ? undefined : iso(requirePeriod(given, Date.now(), field).start);
}

/** A ref to a record or source is checked and completed. Any other text is a label, and stays. */
export async function resolveLabel(
  session: Session,
  given: string | undefined,
): Promise<string | undefined> {
  const { type } = splitRef(given ?? "");
  if (given === undefined || !type || isLabel(given) || type === "file" || type === "msg")
    return given;
  return (await requireItem(session, given)).ref;
}

/** Links are to what exists, but for a `[[name]]`, which may be written later. */
export async function resolveLinks(
  session: Session,
  given: string[] | undefined,
): Promise<string[] | undefined> {
  if (!given) return undefined;
  const links: string[] = [];
  for (const link of given) {
    const name = /^\[\[(.+)\]\]$/.exec(link)?.[1];
    const isBareId = !name && !isUrl(link) && !splitRef(link).type;
    links.push(
      isBareId
        ? (await requireItem(session, link)).ref
        : (name ?? (await resolveLabel(session, link)) ?? link),
    );
  }
  return [...new Set(links)];
}
