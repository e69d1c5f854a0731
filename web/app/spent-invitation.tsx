import { signedIn } from "../api.js";
import { useMessages } from "../i18n/index.js";
import { useMe } from "../me.js";
import { useStore } from "../store.js";
import { Button } from "../ui/index.js";
import { Logo } from "./logo.js";
import { messages } from "./messages.js";
import { spentInvitation } from "./session.js";

export function SpentInvitation() {
  const t = useMessages(messages);
  const { name } = useMe();
  const isSignedIn = useStore(signedIn);
  return (
    <main className="signed-out">
      <div className="stack">
        <Logo />
        <h1>{t.spentTitle}</h1>
        <p className="muted">{t.spentBody}</p>
        <Button variant="primary" onClick={() => spentInvitation.set(false)}>
          {isSignedIn ? t.carryOn(name) : t.otherLink}
        </Button>
      </div>
    </main>
  );
}
