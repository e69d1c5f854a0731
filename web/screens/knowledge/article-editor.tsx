import { Blocks } from "lucide-react";
import { useState } from "react";
import type { Article } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import { Button, Callout, Dialog } from "../../ui/index.js";
import { DocumentEditor } from "../notes/editor/document-editor.js";
import type { Content } from "../notes/editor/drafts.js";
import { lastSaved, useEditing } from "../notes/editor/use-editing.js";
import { Versions } from "../notes/editor/versions.js";
import { messages } from "./messages.js";

export function ArticleEditor({ of, article }: { of: string; article: Article }) {
  const t = useMessages(messages);
  const words = useWords();
  const editing = useEditing("article", of, article);
  const [comparing, setComparing] = useState(false);
  const publish = useAction((base: Content) => api.articles.publish(of, { base }), {
    success: t.generated,
  });
  const mayPublish = useMay(article.brain, "review");
  const published = article.hasDraft ? article.published : undefined;
  async function generate() {
    if (!(await editing.save())) return;
    const { title, text } = editing.isDirty ? (lastSaved("article", of) ?? article) : article;
    publish.mutate({ title, text });
  }
  return (
    <DocumentEditor kind="article" of={of} editing={editing}>
      {(article.status === "draft" || published) && (
        <Callout tone="warning" title={published ? t.edited : t.draft}>
          <div className="stack tight">
            <p>{published ? t.editedBody : t.draftBody}</p>
            <div className="row wrap">
              {mayPublish && (
                <Button
                  variant="primary"
                  icon={Blocks}
                  busy={publish.isPending || editing.busy}
                  onClick={generate}
                >
                  {t.generate}
                </Button>
              )}
              {published && <Button onClick={() => setComparing(true)}>{t.changes}</Button>}
            </div>
          </div>
        </Callout>
      )}
      {comparing && published && (
        <Dialog size="wide" title={t.changesTitle} onClose={() => setComparing(false)}>
          <Versions
            left={{ ...published, label: words.status.published }}
            right={{ ...editing.content, label: t.draft }}
          />
        </Dialog>
      )}
    </DocumentEditor>
  );
}
