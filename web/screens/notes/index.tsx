import { useMessages } from "../../i18n/index.js";
import { Page } from "../../ui/index.js";

export default function NotesScreen() {
  return <Page title={useMessages({ en: "Notes", es: "Notas" })} />;
}
