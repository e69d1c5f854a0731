import { type ComponentProps, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { createStore } from "../store.js";

/** Everything outside the last of these is inert, so toasts must be shown inside it. */
export const openModals = createStore<HTMLDialogElement[]>([]);

type Props = Omit<ComponentProps<"dialog">, "onClose"> & {
  onClose: () => void;
  /** A click outside closes it. Not for a form, whose text would be lost. */
  light?: boolean;
};

/** A native modal dialog, open for as long as it is rendered. */
export function Modal({ onClose, light, ...rest }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    if (!dialog) return;
    dialog.showModal();
    dialog.querySelector<HTMLElement>("[data-autofocus], .dialog-body .input")?.focus();
    openModals.set([...openModals.get(), dialog]);
    return () => {
      dialog.close();
      openModals.set(openModals.get().filter((other) => other !== dialog));
    };
  }, []);
  return createPortal(
    <dialog
      ref={element}
      onCancel={(event) => {
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose();
      }}
      onMouseDown={(event) =>
        light && event.detail < 2 && event.target === event.currentTarget && onClose()
      }
      {...rest}
    />,
    document.body,
  );
}
