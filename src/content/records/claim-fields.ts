import type { Session } from "../../core/access/session.js";
import { iso } from "../../core/formats/front-matter-fields.js";
import { recordTypes } from "../../core/items/item.js";
import { findItem, requireItem } from "../../core/items/lookup.js";
import { type givenKeys, type OwnField, ownFields } from "../../core/items/own-fields.js";
import { idOf, isGeneratedId, isLabel, isUrl, splitRef } from "../../core/items/refs.js";
import { requireTime } from "../../text/dates/dates.js";
import { requireExpiry } from "../../text/dates/expiry.js";
import { safeFolder } from "../../text/file-names.js";

/** The folder for a category without secrets. */
export const resolveCategory = (redacted: string) =>
  safeFolder(redacted.replaceAll("[redacted]", "redacted"), "category");

/**
 * A ref to a record or source is checked and completed. Any other text is a name, and gets the type
 * `label` if there is one. Only a whole id counts as a ref, as "max" may be the start of one.
 */
async function resolveLabel(session: Session, given: string, label?: "project"): Promise<string> {
  if (isUrl(given)) return given;
  const { type, id } = splitRef(given);
  if (isLabel(given) || type === "file" || type === "msg") return `${type}:${id}`;
  if (type) return (await requireItem(session, given)).ref;
  const item = isGeneratedId(id)
    ? await findItem(session, id, [...recordTypes, "note", "article"])
    : undefined;
  if (item && idOf(item.ref) === id) return item.ref;
  return label ? `${label}:${given}` : given;
}

/** The type's own fields in an input, as front matter holds them. */
export async function resolveOwn<Input extends Record<string, unknown>>(
  session: Session,
  type: keyof typeof ownFields,
  given: Input,
) {
  const fields: Record<string, unknown> = {};
  for (const [key, { input, resolve }] of Object.entries<OwnField>(ownFields[type])) {
    const value = given[key];
    if (!input) continue;
    if (resolve === "json") fields[key] = value && JSON.stringify(value);
    else if (!resolve || typeof value !== "string") fields[key] = value;
    else if (resolve === "expiry")
      fields[key] = iso(requireExpiry(value, Date.now(), session.timeZone));
    else if (resolve === "date")
      fields[key] = iso(requireTime(value, Date.now(), key, session.timeZone));
    else
      fields[key] = await resolveLabel(session, value, resolve === "project" ? resolve : undefined);
  }
  return fields as Pick<Input, (typeof givenKeys)[number] & keyof Input>;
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
        : (name ?? (await resolveLabel(session, link))),
    );
  }
  return [...new Set(links)];
}
