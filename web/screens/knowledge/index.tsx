import { useMessages } from "../../i18n/index.js";
import { Page } from "../../ui/index.js";

export default function KnowledgeScreen() {
  return <Page title={useMessages({ en: "Knowledge bases", es: "Bases de conocimiento" })} />;
}
