import { X } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useId } from "react";
import { useWords } from "../i18n/index.js";
import { Button, IconButton } from "./button.js";
import { Modal } from "./modal.js";
import { ErrorState } from "./states.js";

interface Props {
  title: ReactNode;
  description?: ReactNode;
  onClose: () => void;
  size?: "small" | "normal" | "wide";
  /** Makes it a form, with Cancel and a button that submits. */
  onSubmit?: () => void;
  submitLabel?: string;
  submitDisabled?: boolean;
  /** For when closing does not stop what was submitted. */
  cancelLabel?: string;
  /** Also runs on Cancel, which unlike Escape or the cross gives up what was typed. */
  onCancel?: () => void;
  danger?: boolean;
  busy?: boolean;
  error?: Error | null;
  /** Buttons for its foot. */
  actions?: ReactNode;
  children?: ReactNode;
}

/** The browser cannot point at a field that is folded away. */
const unfold = ({ target }: SyntheticEvent) =>
  target instanceof Element && target.closest("details")?.setAttribute("open", "");

export function Dialog({ size = "normal", onClose, onSubmit, ...props }: Props) {
  const words = useWords();
  const id = useId();
  function submit(event: SyntheticEvent) {
    event.preventDefault();
    event.stopPropagation();
    if (!props.busy) onSubmit?.();
  }
  const Frame = onSubmit ? "form" : "div";
  return (
    <Modal
      className={`dialog dialog-${size}`}
      aria-labelledby={id}
      onClose={onClose}
      light={!onSubmit}
    >
      <Frame className="dialog-frame" onSubmit={submit} onInvalidCapture={unfold}>
        <div className="dialog-header">
          <div className="grow">
            <h2 id={id}>{props.title}</h2>
            {props.description && <div className="muted">{props.description}</div>}
          </div>
          <IconButton icon={X} label={words.close} size="small" onClick={onClose} />
        </div>
        {props.children && (
          <div className="dialog-body stack" tabIndex={onSubmit ? undefined : 0}>
            {props.children}
          </div>
        )}
        {props.error && (
          <div className="dialog-error">
            <ErrorState error={props.error} />
          </div>
        )}
        {(onSubmit || props.actions) && (
          <div className="dialog-footer">
            {props.actions}
            {onSubmit && (
              <>
                <Button
                  onClick={() => {
                    props.onCancel?.();
                    onClose();
                  }}
                >
                  {props.cancelLabel ?? words.cancel}
                </Button>
                <Button
                  type="submit"
                  variant={props.danger ? "danger" : "primary"}
                  busy={props.busy}
                  disabled={props.submitDisabled}
                  data-autofocus={props.danger ? undefined : ""}
                >
                  {props.submitLabel ?? words.save}
                </Button>
              </>
            )}
          </div>
        )}
      </Frame>
    </Modal>
  );
}
