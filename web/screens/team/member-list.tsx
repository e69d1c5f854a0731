import { Link2, Shield, UserMinus } from "lucide-react";
import type { MemberInfo } from "../../../src/index.js";
import { api, useAction, useApi } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { Badge, confirm, List, ListRow, Loaded, Menu, Time } from "../../ui/index.js";
import { LinkDialog } from "./invite-dialog.js";
import { messages } from "./messages.js";

function MemberActions({ member: { name, role, status } }: { member: MemberInfo }) {
  const t = useMessages(messages);
  const words = useWords();
  const me = useMe();
  const isMe = name === me.name;
  const other = role === "admin" ? "member" : "admin";
  const link = useAction(() => (isMe ? api.members.link() : api.members.invite(name)));
  const change = useAction(() => api.members.role(name, other), { success: words.saved });
  const remove = useAction(() => api.members.remove(name), { success: t.removed(name) });
  async function askToRemove() {
    const question = { title: t.removeTitle(name), body: t.removeBody, action: t.remove };
    if (await confirm({ ...question, danger: true })) remove.mutate();
  }
  const manages = me.isAdmin && !isMe && role !== "owner";
  if (!manages && !(isMe && me.hasAccount)) return null;
  // A link opens that person's own brains, so nobody else can make one once they have joined.
  const mayLink = isMe || status === "invited";
  return (
    <>
      <Menu
        label={t.actionsFor(name)}
        items={[
          mayLink && { label: t.newLink, icon: Link2, onSelect: () => link.mutate() },
          manages && { label: t.make[other], icon: Shield, onSelect: () => change.mutate() },
          manages && { label: t.remove, icon: UserMinus, danger: true, onSelect: askToRemove },
        ]}
      />
      {link.data && <LinkDialog invitation={link.data} onClose={link.reset} />}
    </>
  );
}

function MemberRow({ member }: { member: MemberInfo }) {
  const t = useMessages(messages);
  const words = useWords();
  const me = useMe();
  const { name, role, status, joined } = member;
  return (
    <ListRow
      leading={
        <span className="team-initial" aria-hidden>
          {[...name][0]?.toUpperCase()}
        </span>
      }
      title={
        <span className="row wrap">
          {name}
          {name === me.name && <Badge>{t.you}</Badge>}
          {status === "invited" && <Badge tone="warning">{t.invited}</Badge>}
        </span>
      }
      meta={
        <>
          <span>{words.role[role]}</span>
          {joined && (
            <span>
              {t.joined} <Time at={joined} />
            </span>
          )}
        </>
      }
      actions={<MemberActions member={member} />}
    />
  );
}

export function MemberList() {
  const t = useMessages(messages);
  const members = useApi(["members.list"], () => api.members.list());
  return (
    <Loaded query={members}>
      {({ items }) => (
        <div className="team-members stack">
          <List label={t.tabs.members}>
            {items.map((member) => (
              <MemberRow key={member.name} member={member} />
            ))}
          </List>
          {items.length === 1 && <p className="muted">{t.alone}</p>}
        </div>
      )}
    </Loaded>
  );
}
