import { ArrowLeft } from "lucide-react";
import { useRef } from "react";
import { api, useApi } from "../api.js";
import { useMessages, useWords } from "../i18n/index.js";
import { setParams, useParam } from "../router.js";
import { useStore } from "../store.js";
import { Button, CopyButton, Dialog, GeneratedTitle, Loaded, Title } from "../ui/index.js";
import { trail, type Viewed } from "../ui/ref-link.js";
import { Boundary } from "./boundary.js";
import { messages } from "./messages.js";
import { ViewedItem } from "./viewed-item.js";

function OpenViewer({ target, depth }: { target: Viewed; depth: number }) {
  const isClosing = useRef(false);
  function close() {
    if (isClosing.current) return;
    isClosing.current = true;
    // After a reload there are no steps to go back over.
    if (depth > 0) history.go(-depth);
    else setParams({ viewing: undefined }, { replace: true });
  }
  const onBack = depth > 1 ? () => history.back() : undefined;
  const t = useMessages(messages);
  const words = useWords();
  const query = useApi(["show", target.ref], () => api.show(target.ref));
  const ref = query.data?.ref ?? target.ref;
  return (
    <Dialog
      size="wide"
      title={query.data ? <GeneratedTitle item={query.data} /> : <Title of={ref} />}
      onClose={close}
      actions={
        <>
          {onBack && (
            <Button size="small" icon={ArrowLeft} onClick={onBack}>
              {words.back}
            </Button>
          )}
          <span className="grow" />
          <CopyButton text={ref} label={t.copyRef} />
        </>
      }
    >
      <Boundary key={target.ref}>
        <Loaded query={query}>
          {(shown) => <ViewedItem shown={shown} quote={target.quote} />}
        </Loaded>
      </Boundary>
    </Dialog>
  );
}

/** Shows whatever a RefLink names, above any screen. */
export function Viewer() {
  const steps = useStore(trail);
  const [ref] = useParam("viewing");
  if (!ref) return null;
  const at = steps.findLastIndex((step) => step.ref === ref);
  return <OpenViewer key={ref} target={steps[at] ?? { ref }} depth={at + 1} />;
}
