import { BookOpen, Globe, Plus, Settings, Trash2, Upload } from "lucide-react";
import { useState } from "react";
import type { KnowledgeBase } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import { navigate, useParam } from "../../router.js";
import { Button, confirm, EmptyState, Menu, Page, Split } from "../../ui/index.js";
import { DraftList } from "../notes/editor/draft-list.js";
import { NewDocumentDialog } from "../notes/editor/new-document-dialog.js";
import { OpenDocument } from "../notes/editor/open-document.js";
import { Importer } from "../notes/import/importer.js";
import { ArticleEditor } from "./article-editor.js";
import { ArticleList } from "./article-list.js";
import { BaseDialog } from "./base-dialog.js";
import { CrawlDialog } from "./crawl-dialog.js";
import { messages } from "./messages.js";

export function BasePage({ base }: { base: KnowledgeBase }) {
  const t = useMessages(messages);
  const words = useWords();
  const { name } = base;
  const mayWrite = useMay(name, "review");
  const manages = useMay(name, "manage");
  const [ref, setRef] = useParam("ref");
  const [dialog, setDialog] = useState<"add" | "import" | "crawl" | "settings">();
  const close = () => setDialog(undefined);
  const isEmpty = base.articles === 0 && !ref;
  const removal = useAction(() => api.kb.delete(name));
  async function remove() {
    const question = { title: t.removeTitle(name), body: t.removeBody };
    if (!(await confirm({ ...question, action: words.delete, danger: true }))) return;
    // It is closed first, or a live update would ask for its articles again.
    navigate("/knowledge", { replace: true });
    removal.mutate();
  }
  const ways = mayWrite && (
    <>
      <Button icon={Plus} onClick={() => setDialog("add")}>
        {t.addArticle}
      </Button>
      <Button icon={Upload} onClick={() => setDialog("import")}>
        {t.import}
      </Button>
      <Button icon={Globe} onClick={() => setDialog("crawl")}>
        {t.crawl}
      </Button>
    </>
  );
  const actions = !isEmpty && mayWrite && (
    <div className="knowledge-ways row wrap" data-reading={!!ref}>
      {ways}
    </div>
  );
  const menu = manages && (
    <Menu
      label={t.manage}
      icon={Settings}
      items={[
        { label: t.settings, icon: Settings, onSelect: () => setDialog("settings") },
        { label: t.remove, icon: Trash2, danger: true, onSelect: remove },
      ]}
    />
  );
  return (
    <Page
      title={name}
      width="full"
      back={{ href: "/knowledge", label: t.back }}
      actions={actions}
      menu={menu}
    >
      {isEmpty ? (
        <>
          <DraftList kind="article" brain={name} />
          <EmptyState icon={BookOpen} title={t.noArticles} action={ways}>
            {t.noArticlesBody}
          </EmptyState>
        </>
      ) : (
        <div className="doc-split">
          <Split
            flush
            showDetail={!!ref}
            onBack={() => setRef(undefined)}
            list={<ArticleList base={base} />}
          >
            {ref ? (
              <OpenDocument key={ref} kind="article" of={ref} read={() => api.articles.show(ref)}>
                {(article) => <ArticleEditor of={ref} article={article} />}
              </OpenDocument>
            ) : (
              <EmptyState icon={BookOpen} title={t.pick}>
                {base.description || t.pickBody}
              </EmptyState>
            )}
          </Split>
        </div>
      )}
      {mayWrite && <Importer open={dialog === "import"} onClose={close} brain={name} />}
      {dialog === "add" && (
        <NewDocumentDialog
          kind="article"
          heading={t.addArticle}
          start={{ brain: name }}
          onClose={close}
        />
      )}
      {dialog === "crawl" && <CrawlDialog base={base} onClose={close} />}
      {dialog === "settings" && <BaseDialog base={base} onClose={close} />}
    </Page>
  );
}
