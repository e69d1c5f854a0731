import { readRoster, sameName } from "../../core/access/roster.js";
import type { Session } from "../../core/access/session.js";
import type { SettingKey } from "../../core/workspace/setting-keys.js";
import { AcervoError } from "../../errors.js";

/** Refuses the changes of a setting that would let one person pass for another. */
export async function checkSettingChange(session: Session, key: SettingKey, value: string) {
  // The server's own token and its database's address are in such variables.
  const namesOwnSecret = key.endsWith(".apiKeyEnv") && /^(ACERVO_|PG)/i.test(value);
  if ((key === "person" || namesOwnSecret) && !session.isOwner) {
    const message = `Only the owner can make this change to \`${key}\`.`;
    throw new AcervoError("not_permitted", message, "Ask the owner.");
  }
  if (key !== "person") return;
  const { members, former } = await readRoster(session.workspace);
  if ([...members.map(({ name }) => name), ...former].some((name) => sameName(name, value))) {
    throw new AcervoError("conflict", `"${value}" is a member's name.`, "Choose another name.");
  }
}
