import { useMessages } from "../../i18n/index.js";
import { Page } from "../../ui/index.js";

export default function ChatScreen() {
  return <Page title={useMessages({ en: "Chat", es: "Chat" })} />;
}
