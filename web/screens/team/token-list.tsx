import { Bot, KeyRound, Monitor } from "lucide-react";
import type { TokenInfo } from "../../../src/index.js";
import { api, useAction, useApi } from "../../api.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import {
  Badge,
  Button,
  confirm,
  EmptyState,
  List,
  ListRow,
  Loaded,
  Section,
  Time,
} from "../../ui/index.js";
import { messages } from "./messages.js";

function TokenRow({ token }: { token: TokenInfo }) {
  const t = useMessages(messages);
  const format = useFormat();
  const { id, kind, member, agent, label, brains, readOnly, created, expires } = token;
  const holder = token.userId ?? (token.allUsers ? t.holders.allUsers : (agent ?? member));
  const revoke = useAction(() => api.tokens.revoke(id), { success: t.revoked });
  async function askToRevoke() {
    const question = { title: t.revokeTitle(holder), body: t.revokeBody, action: t.revoke };
    if (await confirm({ ...question, danger: true })) revoke.mutate();
  }
  const Icon = kind === "browser" ? Monitor : agent ? Bot : KeyRound;
  return (
    <ListRow
      leading={<Icon />}
      title={label ? `${holder} · ${label}` : holder}
      description={brains && `${t.brains}: ${brains.join(", ")}`}
      meta={
        <>
          {readOnly && <Badge tone="info">{t.readOnly}</Badge>}
          {token.userId && <span>{t.holders.user}</span>}
          {agent && <span>{t.agentOf(member)}</span>}
          <span>
            {t.created} <Time at={created} />
          </span>
          {expires && <span>{t.expiresOn(format.date(expires))}</span>}
        </>
      }
      actions={
        <Button variant="ghost" busy={revoke.isPending} onClick={askToRevoke}>
          {t.revoke}
        </Button>
      }
    />
  );
}

export function TokenList() {
  const t = useMessages(messages);
  const query = useApi(["tokens.list"], () => api.tokens.list());
  const rows = (kind: TokenInfo["kind"]) =>
    (query.data?.items ?? [])
      .filter((token) => token.kind === kind)
      .map((token) => <TokenRow key={token.id} token={token} />);
  const [tokens, browsers] = [rows("token"), rows("browser")];
  return (
    <Loaded query={query}>
      {() => (
        <div className="stack loose">
          {tokens.length > 0 ? (
            <List label={t.tabs.tokens}>{tokens}</List>
          ) : (
            <EmptyState icon={KeyRound} title={t.noTokens}>
              {t.noTokensBody}
            </EmptyState>
          )}
          {browsers.length > 0 && (
            <Section title={t.browsers} description={t.browsersBody}>
              <List>{browsers}</List>
            </Section>
          )}
        </div>
      )}
    </Loaded>
  );
}
