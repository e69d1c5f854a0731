import { Compass, Menu, Search } from "lucide-react";
import { Suspense, useEffect, useRef, useState } from "react";
import { api, useApi, useStatus } from "../api.js";
import { useMessages } from "../i18n/index.js";
import { caller, useMe } from "../me.js";
import { navigate, usePathname } from "../router.js";
import { useScreens } from "../screens.js";
import { EmptyState, IconButton, LinkButton, Page, Skeleton, useHotkey } from "../ui/index.js";
import { Modal } from "../ui/modal.js";
import { Boundary } from "./boundary.js";
import { LiveStrip } from "./live-strip.js";
import { Logo } from "./logo.js";
import { messages } from "./messages.js";
import { Palette } from "./palette.js";
import { Sidebar } from "./sidebar.js";
import { Viewer } from "./viewer.js";

const HOME = "/review";

function NotFound() {
  const t = useMessages(messages);
  return (
    <Page title="404">
      <EmptyState
        icon={Compass}
        title={t.notFound}
        action={<LinkButton href={HOME}>{t.home}</LinkButton>}
      >
        {t.notFoundBody}
      </EmptyState>
    </Page>
  );
}

/** An empty workspace opens on the first steps, and any other on what waits. */
function Home() {
  const { isAdmin } = useMe();
  const { data, isPending } = useStatus();
  const isEmpty = data?.review.waiting === 0 && data.brains.every(({ stored }) => stored === 0);
  useEffect(() => {
    if (!isPending)
      navigate((isAdmin && isEmpty ? "/start" : HOME) + location.search, { replace: true });
  }, [isPending, isAdmin, isEmpty]);
  return null;
}

/** Follows a change of role, and a sign-in as someone else in another tab. */
function useCurrentCaller(): void {
  const now = useApi(["me"], () => api.me()).data;
  useEffect(() => {
    if (!now) return;
    const before = caller.get();
    const isSame = before.name === now.name || (before.role === "owner" && now.role === "owner");
    if (isSame) caller.set(now);
    else location.reload();
  }, [now]);
}

export function Layout() {
  const t = useMessages(messages);
  const path = usePathname();
  const main = useRef<HTMLElement>(null);
  const [overlay, setOverlay] = useState<"drawer" | "palette">();
  const screen = useScreens().find((each) => `${path}/`.startsWith(`${each.path}/`));
  const View = screen?.View ?? (path === "/" ? Home : NotFound);
  const close = () => setOverlay(undefined);
  const find = () => setOverlay("palette");
  useCurrentCaller();
  useHotkey(["mod+k", "/"], find);
  return (
    <div className="layout">
      <button type="button" className="skip-link" onClick={() => main.current?.focus()}>
        {t.skip}
      </button>
      <div className="topbar">
        <IconButton icon={Menu} label={t.menu} onClick={() => setOverlay("drawer")} />
        <div className="brand grow">
          <Logo />
          Acervo
        </div>
        <IconButton icon={Search} label={t.find} onClick={find} />
      </div>
      <Sidebar current={screen} onFind={find} />
      <main ref={main} className="main" tabIndex={-1}>
        <Boundary key={screen?.path}>
          <Suspense
            fallback={
              <div className="page page-normal">
                <Skeleton />
              </div>
            }
          >
            <View />
          </Suspense>
        </Boundary>
        <LiveStrip />
      </main>
      {overlay === "drawer" && (
        <Modal className="drawer" aria-label={t.menu} onClose={close} light>
          <Sidebar current={screen} onFind={find} onNavigate={close} />
        </Modal>
      )}
      {overlay === "palette" && <Palette onClose={close} />}
      <Viewer />
    </div>
  );
}
