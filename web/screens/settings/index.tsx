import { useMessages } from "../../i18n/index.js";
import { Page } from "../../ui/index.js";

export default function SettingsScreen() {
  return <Page title={useMessages({ en: "Settings", es: "Ajustes" })} />;
}
