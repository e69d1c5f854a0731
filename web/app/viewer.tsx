import { ArrowLeft } from "lucide-react";
import { api, useApi } from "../api.js";
import { useMessages, useWords } from "../i18n/index.js";
import { useStore } from "../store.js";
import { Button, CopyButton, Dialog, Loaded } from "../ui/index.js";
import { type Viewed, viewed } from "../ui/ref-link.js";
import { Boundary } from "./boundary.js";
import { messages } from "./messages.js";
import { ViewedItem } from "./viewed-item.js";

function OpenViewer({ target, onBack }: { target: Viewed; onBack: (() => void) | undefined }) {
  const t = useMessages(messages);
  const words = useWords();
  const query = useApi(["show", target.ref], () => api.show(target.ref));
  const ref = query.data?.ref ?? target.ref;
  return (
    <Dialog
      size="wide"
      title={query.data?.title ?? ref}
      onClose={() => viewed.set([])}
      actions={
        <>
          {onBack && (
            <Button size="small" icon={ArrowLeft} onClick={onBack}>
              {words.back}
            </Button>
          )}
          <span className="grow truncate mono muted viewer-ref">{ref}</span>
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
  const trail = useStore(viewed);
  const target = trail.at(-1);
  if (!target) return null;
  return (
    <OpenViewer
      target={target}
      onBack={trail.length > 1 ? () => viewed.set(trail.slice(0, -1)) : undefined}
    />
  );
}
