import {
  BookOpen,
  CircleCheck,
  FileCode,
  FileText,
  Footprints,
  GitPullRequestArrow,
  GraduationCap,
  Lightbulb,
  type LucideIcon,
  MessageSquare,
  MessagesSquare,
  Milestone,
  Play,
  Zap,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Shown, Status } from "../../src/index.js";
import { useWords } from "../i18n/index.js";

export type Tone = "neutral" | "accent" | "success" | "warning" | "danger" | "info";

export function Badge({
  tone = "neutral",
  icon: Icon,
  title,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  children: ReactNode;
}) {
  return (
    <span className={`badge tone-${tone}`} title={title}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

const statusTones: Partial<Record<Status, Tone>> = {
  proposed: "accent",
  confirmed: "success",
  accepted: "success",
  approved: "success",
  applied: "success",
  published: "success",
  active: "success",
  done: "success",
  rejected: "danger",
  reversed: "danger",
  stale: "warning",
  unsettled: "warning",
  draft: "warning",
  open: "info",
  running: "info",
};

export function StatusBadge({ status }: { status: Status }) {
  return <Badge tone={statusTones[status]}>{useWords().status[status]}</Badge>;
}

const typeIcons: Record<Shown["type"], LucideIcon> = {
  memory: Lightbulb,
  fact: Milestone,
  action: Zap,
  task: CircleCheck,
  proposal: GitPullRequestArrow,
  note: FileText,
  article: BookOpen,
  conversation: MessagesSquare,
  message: MessageSquare,
  file: FileCode,
  lesson: GraduationCap,
  run: Play,
  step: Footprints,
};

export function TypeIcon({ type }: { type: Shown["type"] }) {
  const Icon = typeIcons[type];
  return <Icon />;
}
