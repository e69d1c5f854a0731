import { useMessages } from "../../i18n/index.js";
import { Page } from "../../ui/index.js";

export default function AgentsScreen() {
  return <Page title={useMessages({ en: "Agents", es: "Agentes" })} />;
}
