import { api, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useParams } from "../../router.js";
import { Loaded, Page } from "../../ui/index.js";
import { BaseList } from "./base-list.js";
import { BasePage } from "./base-page.js";
import { messages } from "./messages.js";
import "./knowledge.css";

export default function KnowledgeScreen() {
  const t = useMessages(messages);
  const { brain } = useParams();
  const bases = useApi(["kb.list"], () => api.kb.list());
  if (!bases.data) {
    return (
      <Page title={t.title}>
        <Loaded query={bases}>{() => null}</Loaded>
      </Page>
    );
  }
  const base = bases.data.items.find(({ name }) => name === brain);
  return base ? <BasePage key={base.name} base={base} /> : <BaseList bases={bases.data.items} />;
}
