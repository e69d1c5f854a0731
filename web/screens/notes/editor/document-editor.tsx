import { FileUp, History, Tag, Trash2, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction } from "../../../api.js";
import { useMessages, useWords } from "../../../i18n/index.js";
import { useMay } from "../../../me.js";
import { useMediaQuery } from "../../../preferences.js";
import { setParams, useParam } from "../../../router.js";
import {
  Button,
  Callout,
  confirm,
  Menu,
  type MenuItem,
  Segmented,
  useHotkey,
} from "../../../ui/index.js";
import { MarkdownEditor } from "../../../ui/markdown-editor.js";
import { ReplaceDialog } from "../import/replace-dialog.js";
import { ConflictDialog } from "./conflict-dialog.js";
import { callsFor, type Kind } from "./kinds.js";
import { messages } from "./messages.js";
import { Backlinks, Preview } from "./preview.js";
import { TagsDialog } from "./tags-dialog.js";
import type { Editing } from "./use-editing.js";
import { VersionsDialog } from "./versions-dialog.js";
import "./editor.css";

interface Props {
  kind: Kind;
  of: string;
  editing: Editing;
  isProposed?: boolean;
  menu?: MenuItem[];
  /** Callouts, shown above the text. */
  children?: ReactNode;
}

export function DocumentEditor({ kind, of, editing, isProposed, menu = [], children }: Props) {
  const t = useMessages(messages);
  const words = useWords();
  const { content, saved, isDirty, busy, change } = editing;
  const mayReview = useMay(saved.brain, "review");
  // A member who may only propose can still correct a proposal.
  const mayEdit = useMay(saved.brain, isProposed ? "write" : "review");
  const isWide = useMediaQuery("(min-width: 1100px)");
  const views = isWide ? (["read", "write", "both"] as const) : (["read", "write"] as const);
  const [firstView] = useState(isDirty ? "write" : "read");
  const [asked = firstView, setView] = useParam("view", { replace: true });
  const view = mayEdit ? (views.find((each) => each === asked) ?? "write") : "read";
  const removal = useAction((): Promise<unknown> => callsFor(kind).remove(of), {
    onSuccess: editing.discard,
  });
  useHotkey("mod+s", () => busy || editing.save());
  const [dialog, setDialog] = useState<"tags" | "replace" | "versions">();
  const close = () => setDialog(undefined);
  const versionMenu = [
    { label: t.tags, icon: Tag, onSelect: () => setDialog("tags") },
    { label: t.replace, icon: FileUp, onSelect: () => setDialog("replace") },
    { label: t.versions, icon: History, onSelect: () => setDialog("versions") },
  ];

  async function remove() {
    const question = { title: t.removeTitle(saved.title), body: t.removeBody };
    if (!(await confirm({ ...question, action: words.delete, danger: true }))) return;
    // It is closed first, or a live update would ask for it again.
    setParams({ ref: undefined }, { replace: true });
    removal.mutate();
  }
  async function discard() {
    const question = { title: t.discardTitle, body: t.discardBody };
    if (await confirm({ ...question, action: t.discard, danger: true })) editing.discard();
  }

  return (
    <div className="doc">
      {mayEdit && (
        <div className="doc-bar row wrap">
          <Segmented
            label={t.view}
            value={view}
            onChange={setView}
            options={views.map((value) => ({ value, label: t[value] }))}
          />
          <span className="doc-state grow muted small" role="status">
            {isDirty ? t.unsaved : words.saved}
          </span>
          {(isDirty || view !== "read") && (
            <Button variant={isDirty ? "primary" : "secondary"} busy={busy} onClick={editing.save}>
              {words.save}
            </Button>
          )}
          <Menu
            items={[
              ...(mayReview ? menu : []),
              ...(mayReview && !isProposed ? versionMenu : []),
              isDirty && { label: t.discard, icon: Undo2, onSelect: discard },
              mayReview && { label: words.delete, icon: Trash2, danger: true, onSelect: remove },
            ]}
          />
        </div>
      )}
      <div className="doc-scroll">
        <div className="doc-sheet stack" data-view={view}>
          {editing.isBehind && (
            <Callout
              tone="warning"
              action={
                <Button size="small" onClick={() => editing.setComparing(true)}>
                  {t.compare}
                </Button>
              }
            >
              {t.changed}
            </Callout>
          )}
          {children}
          <div>
            <div className="muted small truncate">
              {[saved.brain, ...saved.category.split("/").filter(Boolean)].join(" / ")}
              {saved.tags.map((tag) => ` · #${tag}`)}
            </div>
            <textarea
              className="doc-title"
              rows={1}
              readOnly={!mayEdit}
              aria-label={t.title}
              placeholder={t.untitled}
              value={content.title}
              onChange={(event) => change({ title: event.target.value.replaceAll("\n", "") })}
            />
          </div>
          <div className="doc-panes">
            <div hidden={view === "read"}>
              <MarkdownEditor
                label={t.text}
                placeholder={t.placeholder}
                value={content.text}
                onChange={(text) => change({ text })}
              />
            </div>
            {view !== "write" && <Preview kind={kind} of={of} text={content.text} />}
          </div>
          <Backlinks kind={kind} of={of} />
        </div>
      </div>
      {dialog === "tags" && <TagsDialog kind={kind} of={of} saved={saved} onClose={close} />}
      {dialog === "replace" && <ReplaceDialog of={of} onClose={close} />}
      {dialog === "versions" && (
        <VersionsDialog kind={kind} of={of} saved={saved} onClose={close} />
      )}
      {editing.comparing && <ConflictDialog editing={editing} />}
    </div>
  );
}
