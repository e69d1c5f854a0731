import { useMessages } from "../../i18n/index.js";
import { Page } from "../../ui/index.js";

export default function GraphScreen() {
  return <Page title={useMessages({ en: "Graph", es: "Grafo" })} />;
}
