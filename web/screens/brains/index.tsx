import { useMessages } from "../../i18n/index.js";
import { Page } from "../../ui/index.js";

export default function BrainsScreen() {
  return <Page title={useMessages({ en: "Brains", es: "Cerebros" })} />;
}
