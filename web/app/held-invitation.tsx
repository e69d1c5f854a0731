import { useMutation } from "@tanstack/react-query";
import { useMessages } from "../i18n/index.js";
import { useMe } from "../me.js";
import { Button, ErrorState } from "../ui/index.js";
import { Logo } from "./logo.js";
import { messages } from "./messages.js";
import { acceptInvitation, heldInvitation } from "./session.js";

export function HeldInvitation({ secret, invitee }: { secret: string; invitee: string }) {
  const t = useMessages(messages);
  const { name } = useMe();
  const accept = useMutation({ mutationFn: acceptInvitation });
  return (
    <main className="signed-out">
      <div className="stack">
        <Logo />
        <h1>{t.heldTitle(invitee)}</h1>
        <p className="muted">{t.heldBody(name)}</p>
        {accept.error && <ErrorState error={accept.error} />}
        <Button variant="primary" onClick={() => heldInvitation.set(undefined)}>
          {t.carryOn(name)}
        </Button>
        <Button busy={accept.isPending} onClick={() => accept.mutate(secret)}>
          {t.signInAs(invitee)}
        </Button>
      </div>
    </main>
  );
}
