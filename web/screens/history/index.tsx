import { useMessages } from "../../i18n/index.js";
import { Page } from "../../ui/index.js";

export default function HistoryScreen() {
  return <Page title={useMessages({ en: "Chat history", es: "Historial de chats" })} />;
}
