import { useMessages } from "../../i18n/index.js";
import { Page } from "../../ui/index.js";

export default function SearchScreen() {
  return <Page title={useMessages({ en: "Search", es: "Buscar" })} />;
}
