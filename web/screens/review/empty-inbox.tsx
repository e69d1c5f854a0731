import { CheckCheck } from "lucide-react";
import { useMessages } from "../../i18n/index.js";
import { useFirstBrain, useMe } from "../../me.js";
import { href } from "../../router.js";
import { EmptyState, LinkButton } from "../../ui/index.js";
import { messages } from "./messages.js";

export function EmptyInbox({ filtered }: { filtered: boolean }) {
  const t = useMessages(messages);
  const { isAdmin } = useMe();
  const brain = useFirstBrain("write");
  if (filtered) {
    const showAll = <LinkButton href="/review">{t.showAll}</LinkButton>;
    return <EmptyState icon={CheckCheck} title={t.noMatches} action={showAll} />;
  }
  const firstSteps = (
    <>
      {isAdmin && (
        <LinkButton variant="primary" href={href("/settings", { tab: "agents" })}>
          {t.connect}
        </LinkButton>
      )}
      {brain && <LinkButton href={href("/brains", { brain })}>{t.addOwn}</LinkButton>}
    </>
  );
  return (
    <EmptyState icon={CheckCheck} title={t.empty} action={firstSteps}>
      {t.emptyHint}
    </EmptyState>
  );
}
