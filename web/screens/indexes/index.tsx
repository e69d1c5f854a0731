import { useMessages } from "../../i18n/index.js";
import { Page } from "../../ui/index.js";

export default function IndexesScreen() {
  return <Page title={useMessages({ en: "Indexes", es: "Índices" })} />;
}
