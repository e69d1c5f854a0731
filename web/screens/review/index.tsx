import { useMessages } from "../../i18n/index.js";
import { Page } from "../../ui/index.js";

export default function ReviewScreen() {
  return <Page title={useMessages({ en: "Review", es: "Revisión" })} />;
}
