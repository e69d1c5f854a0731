import { CircleAlert, X } from "lucide-react";
import { useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { useErrorText } from "../i18n/errors.js";
import { useWords } from "../i18n/index.js";
import { useStore } from "../store.js";
import { Button, IconButton, ServerText } from "../ui/index.js";
import { openModals } from "../ui/modal.js";
import { dismissToast, type Toast, toasts } from "../ui/toast.js";

function Failure({ error }: { error: Error }) {
  const { lead, detail, next } = useErrorText(error);
  return (
    <>
      <CircleAlert className="text-danger" />
      <div className="grow" role="alert">
        {lead}
        {detail && (
          <p className="muted">
            <ServerText text={detail} next={next} />
          </p>
        )}
      </div>
    </>
  );
}

function ToastView({ id, content, action, isNotice }: Toast) {
  const words = useWords();
  const [held, setHeld] = useState(false);
  const lasts = content instanceof Error || action ? 12_000 : 4000;
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => dismissToast(id), lasts);
    return () => clearTimeout(timer);
  }, [id, held, lasts]);
  return (
    <div
      className="toast"
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
    >
      {content instanceof Error ? (
        <Failure error={content} />
      ) : (
        <div className="grow">{isNotice ? <ServerText text={content} /> : content}</div>
      )}
      {action && (
        <Button
          size="small"
          onClick={() => {
            dismissToast(id);
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <IconButton icon={X} size="small" label={words.close} onClick={() => dismissToast(id)} />
    </div>
  );
}

export function Toasts() {
  const shown = useStore(toasts);
  return createPortal(
    <div className="toasts" aria-live="polite">
      {shown.map((each) => (
        <ToastView key={each.id} {...each} />
      ))}
    </div>,
    useStore(openModals).at(-1) ?? document.body,
  );
}
