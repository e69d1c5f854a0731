import { useStatus } from "../api.js";
import { useFormat, useMessages, useWords } from "../i18n/index.js";
import { useMe } from "../me.js";
import { language } from "../preferences.js";
import { Link } from "../router.js";
import { groups, type Screen, useScreens } from "../screens.js";
import { useStore } from "../store.js";
import { Kbd } from "../ui/index.js";
import { Logo } from "./logo.js";
import { messages } from "./messages.js";

interface Props {
  current: Screen | undefined;
  onFind: () => void;
  onNavigate?: () => void;
}

export function Sidebar({ current, onFind, onNavigate }: Props) {
  const t = useMessages(messages);
  const screens = useScreens();
  const shown = groups.filter((group) => screens.some((screen) => screen.group === group));
  const me = useMe();
  const role = useWords().role[me.role];
  const format = useFormat();
  const lang = useStore(language);
  const waiting = useStatus().data?.review.waiting ?? 0;
  return (
    <nav className="sidebar" aria-label={t.screens}>
      <div className="brand">
        <Logo />
        Acervo
      </div>
      <button type="button" className="sidebar-find" onClick={onFind}>
        {t.find}
        <Kbd>mod+K</Kbd>
      </button>
      {shown.map((group) => (
        <div key={group} className={`sidebar-group sidebar-${group}`}>
          {t.groups[group] && <div className="sidebar-label">{t.groups[group]}</div>}
          {screens
            .filter((screen) => screen.group === group)
            .map(({ path, icon: Icon, title }) => (
              <Link
                key={path}
                href={path}
                aria-current={path === current?.path ? "page" : undefined}
                onClick={onNavigate}
              >
                <Icon />
                <span className="grow truncate">{title[lang]}</span>
                {path === "/review" && waiting > 0 && (
                  <span className="sidebar-count" title={t.waiting(waiting)}>
                    {format.number(waiting)}
                  </span>
                )}
              </Link>
            ))}
        </div>
      ))}
      {me.name && (
        <div className="sidebar-me row between" title={t.signedInAs(me.name, role)}>
          <span className="truncate">{me.agent ?? me.name}</span>
          <span className="muted">{role}</span>
        </div>
      )}
    </nav>
  );
}
