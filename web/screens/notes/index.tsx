import { FileText, Plus, Upload } from "lucide-react";
import { useState } from "react";
import { api, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useBrainsWith, useMe } from "../../me.js";
import { useParam } from "../../router.js";
import { Button, EmptyState, Loaded, Page, Split } from "../../ui/index.js";
import { DraftList } from "./editor/draft-list.js";
import { NewDocumentDialog } from "./editor/new-document-dialog.js";
import { OpenDocument } from "./editor/open-document.js";
import { showKey } from "./editor/use-editing.js";
import { Importer } from "./import/importer.js";
import { messages } from "./messages.js";
import { NoteBrowser } from "./note-browser.js";
import { NoteEditor } from "./note-editor.js";
import "./notes.css";

export default function NotesScreen() {
  const t = useMessages(messages);
  const [ref, setRef] = useParam("ref");
  const [dialog, setDialog] = useState<"add" | "import">();
  const tree = useApi(["notes.tree"], () => api.notes.tree());
  const isEmpty = tree.data?.total === 0 && !ref;
  const open = useApi(showKey("note", ref ?? ""), () => api.notes.show(ref ?? ""), {
    enabled: !!ref,
  }).data;
  const close = () => setDialog(undefined);
  const mayAdd = useBrainsWith("write").length > 0;
  const { hasAccount } = useMe();
  // Someone with an account can import into a new brain of their own.
  const mayImport = useBrainsWith("review").length > 0 || hasAccount;
  const actions = (
    <>
      {mayImport && (
        <Button
          icon={Upload}
          variant={isEmpty ? "primary" : "secondary"}
          onClick={() => setDialog("import")}
        >
          {t.import}
        </Button>
      )}
      {mayAdd && (
        <Button icon={Plus} onClick={() => setDialog("add")}>
          {t.add}
        </Button>
      )}
    </>
  );
  return (
    <Page title={t.title} width="full" actions={!isEmpty && actions}>
      {isEmpty ? (
        <>
          <DraftList kind="note" />
          <EmptyState icon={FileText} title={t.empty} action={actions}>
            {t.emptyBody}
          </EmptyState>
        </>
      ) : (
        <div className="doc-split">
          <Split
            flush
            showDetail={!!ref}
            onBack={() => setRef(undefined)}
            list={<Loaded query={tree}>{({ items }) => <NoteBrowser brains={items} />}</Loaded>}
          >
            {ref ? (
              <OpenDocument key={ref} kind="note" of={ref} read={() => api.notes.show(ref)}>
                {(note) => <NoteEditor of={ref} note={note} />}
              </OpenDocument>
            ) : (
              <EmptyState icon={FileText} title={t.pick}>
                {t.pickBody}
              </EmptyState>
            )}
          </Split>
        </div>
      )}
      {mayImport && <Importer open={dialog === "import"} near={open?.brain} onClose={close} />}
      {dialog === "add" && (
        <NewDocumentDialog
          kind="note"
          heading={t.add}
          start={{ brain: open?.brain, category: open?.category }}
          onClose={close}
        />
      )}
    </Page>
  );
}
