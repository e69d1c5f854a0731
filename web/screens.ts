import {
  BookOpen,
  Bot,
  Brain,
  Compass,
  Contact,
  FileText,
  FolderSearch,
  History,
  Inbox,
  type LucideIcon,
  MessageCircle,
  Search,
  Settings,
  Users,
  Waypoints,
} from "lucide-react";
import { type ComponentType, lazy } from "react";
import type { Messages } from "./i18n/messages.js";
import { type Standing, useMe } from "./me.js";

export const groups = ["daily", "library", "activity", "workspace"] as const;

export interface Screen {
  /** It answers at this address and all below it. */
  path: string;
  title: Messages<string>;
  icon: LucideIcon;
  group: (typeof groups)[number];
  /** Others are not shown it. */
  needs?: Standing;
  View: ComponentType;
}

const screens: Screen[] = [
  {
    path: "/review",
    title: { en: "Review", es: "Revisión" },
    icon: Inbox,
    group: "daily",
    View: lazy(() => import("./screens/review/index.js")),
  },
  {
    path: "/search",
    title: { en: "Search", es: "Buscar" },
    icon: Search,
    group: "daily",
    View: lazy(() => import("./screens/search/index.js")),
  },
  {
    path: "/chat",
    title: { en: "Chat", es: "Chat" },
    icon: MessageCircle,
    needs: "hasAccount",
    group: "daily",
    View: lazy(() => import("./screens/chat/index.js")),
  },
  {
    path: "/brains",
    title: { en: "Brains", es: "Cerebros" },
    icon: Brain,
    group: "library",
    View: lazy(() => import("./screens/brains/index.js")),
  },
  {
    path: "/notes",
    title: { en: "Notes", es: "Notas" },
    icon: FileText,
    group: "library",
    View: lazy(() => import("./screens/notes/index.js")),
  },
  {
    path: "/knowledge",
    title: { en: "Knowledge bases", es: "Bases de conocimiento" },
    icon: BookOpen,
    group: "library",
    View: lazy(() => import("./screens/knowledge/index.js")),
  },
  {
    path: "/graph",
    title: { en: "Graph", es: "Grafo" },
    icon: Waypoints,
    group: "library",
    View: lazy(() => import("./screens/graph/index.js")),
  },
  {
    path: "/agents",
    title: { en: "Agents", es: "Agentes" },
    icon: Bot,
    needs: "isOwner",
    group: "activity",
    View: lazy(() => import("./screens/agents/index.js")),
  },
  {
    path: "/history",
    title: { en: "Chat history", es: "Historial de chats" },
    icon: History,
    needs: "isOwner",
    group: "activity",
    View: lazy(() => import("./screens/history/index.js")),
  },
  {
    path: "/users",
    title: { en: "Users", es: "Usuarios" },
    icon: Contact,
    needs: "isOwner",
    group: "activity",
    View: lazy(() => import("./screens/users/index.js")),
  },
  {
    path: "/start",
    title: { en: "Get started", es: "Primeros pasos" },
    icon: Compass,
    needs: "isAdmin",
    group: "workspace",
    View: lazy(() => import("./screens/start/index.js")),
  },
  {
    path: "/indexes",
    title: { en: "Indexes", es: "Índices" },
    icon: FolderSearch,
    needs: "isAdmin",
    group: "workspace",
    View: lazy(() => import("./screens/indexes/index.js")),
  },
  {
    path: "/team",
    title: { en: "Team", es: "Equipo" },
    icon: Users,
    group: "workspace",
    needs: "hasAccount",
    View: lazy(() => import("./screens/team/index.js")),
  },
  {
    path: "/settings",
    title: { en: "Settings", es: "Ajustes" },
    icon: Settings,
    group: "workspace",
    View: lazy(() => import("./screens/settings/index.js")),
  },
];

export function useScreens(): Screen[] {
  const me = useMe();
  return screens.filter(({ needs }) => !needs || me[needs]);
}
