import { lazy, Suspense, useEffect } from "react";
import { signedIn } from "../api.js";
import { language, theme } from "../preferences.js";
import { usePathname } from "../router.js";
import { useStore } from "../store.js";
import { ConfirmHost } from "../ui/confirm.js";
import { toast } from "../ui/index.js";
import { Boundary } from "./boundary.js";
import { HeldInvitation } from "./held-invitation.js";
import { Layout } from "./layout.js";
import { heldInvitation, resumeSession, spentInvitation } from "./session.js";
import { SignedOut } from "./signed-out.js";
import { SpentInvitation } from "./spent-invitation.js";
import { Toasts } from "./toasts.js";

const SharedChat = lazy(() => import("../screens/chat/shared.js"));

function resume(): void {
  resumeSession().catch((error: unknown) => {
    signedIn.set(false);
    toast.error(error);
  });
}

function Inside() {
  const isSignedIn = useStore(signedIn);
  const held = useStore(heldInvitation);
  if (useStore(spentInvitation)) return <SpentInvitation />;
  if (held) return <HeldInvitation {...held} />;
  return isSignedIn ? <Layout /> : <SignedOut />;
}

export function App() {
  const isSignedIn = useStore(signedIn);
  const isShared = usePathname().startsWith("/shared/");
  const lang = useStore(language);
  const look = useStore(theme);
  useEffect(() => {
    document.documentElement.lang = lang;
    document.documentElement.dataset.theme = look;
  }, [lang, look]);
  useEffect(() => {
    if (isShared) return;
    resume();
    // Pasting the link into an open tab changes only the fragment, and loads nothing.
    addEventListener("hashchange", resume);
    return () => removeEventListener("hashchange", resume);
  }, [isShared]);
  return (
    <Boundary>
      <Suspense>{isShared && <SharedChat />}</Suspense>
      {!isShared && isSignedIn !== undefined && <Inside />}
      <ConfirmHost />
      <Toasts />
    </Boundary>
  );
}
