import type { ItemType, Status } from "../../core/items/item.js";
import { call } from "../row.js";

const deciding = () => import("../../content/records/decide.js");
const listing = () => import("../../content/records/list.js");
const moving = () => import("../../content/records/move.js");
const removing = () => import("../../content/records/remove.js");
const showing = () => import("../../content/records/show.js");
const earlier = () => import("../../content/notes/versions.js");

// The calls that several types of item share. `at` is the route of the type.

const ofType = <Type extends ItemType>(type: Type) =>
  ({ place: "ref", fixed: { types: [type] }, gives: [type] }) as const;

export const list = <At extends string, Type extends ItemType>(at: At, type: Type) =>
  call(`GET /api/${at}`, listing, "listItems", { place: "list", fixed: { type }, gives: [type] });

export const show = <At extends string, Type extends ItemType>(at: At, type: Type) =>
  call(`GET /api/${at}/{ref}`, showing, "showItem", ofType(type));

export const move = <At extends string, Type extends ItemType>(at: At, type: Type) =>
  call(`POST /api/${at}/{ref}/move`, moving, "moveItem", ofType(type));

export const remove = <At extends string, Type extends ItemType>(at: At, type: Type) =>
  call(`DELETE /api/${at}/{ref}`, removing, "removeItem", {
    ...ofType(type),
    gives: [type, "proposal"],
  });

/** A step in an item's life cycle, which only a person takes. */
export const step = <Path extends string, Type extends ItemType>(
  path: Path,
  type: Type,
  status: Status,
) =>
  call(`POST /api/${path}`, deciding, "decide", {
    ...ofType(type),
    fixed: { types: [type], status },
  });

export const versions = <At extends string>(at: At, type: "note" | "article") => ({
  /** What imports and restores have replaced in it, newest first. */
  versions: call(`GET /api/${at}/{ref}/versions`, earlier, "listVersions", ofType(type)),
  /** Brings an earlier version back, and keeps the present text as another. */
  restore: call(
    `POST /api/${at}/{ref}/versions/{version}/restore`,
    earlier,
    "restoreVersion",
    ofType(type),
  ),
  /** Deletes an earlier version for good. */
  removeVersion: call(
    `DELETE /api/${at}/{ref}/versions/{version}`,
    earlier,
    "removeVersion",
    ofType(type),
  ),
});
