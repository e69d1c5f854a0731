import { Copy, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useWords } from "../i18n/index.js";
import { Link } from "../router.js";
import { toast } from "./toast.js";

interface Look {
  variant?: "primary" | "secondary" | "ghost" | "danger";
  size?: "small" | "normal";
  icon?: LucideIcon | undefined;
}

type ButtonProps = ComponentProps<"button"> &
  Look & {
    busy?: boolean;
    /** Counts every click. Otherwise the second of a double click is ignored, as it may land on another row. */
    repeats?: boolean;
  };

export function Button({
  variant = "secondary",
  size = "normal",
  icon: Icon,
  busy,
  repeats,
  className = "",
  children,
  onClick,
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      className={`button button-${variant} button-${size} ${className}`}
      // Disabling it would drop the keyboard's focus.
      aria-disabled={busy || undefined}
      onClick={(event) =>
        busy || (event.detail > 1 && !repeats) ? event.preventDefault() : onClick?.(event)
      }
      {...rest}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className = "",
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }) {
  return (
    <Button
      variant="ghost"
      className={`button-icon ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    />
  );
}

export function LinkButton({
  href,
  variant = "secondary",
  size = "normal",
  icon: Icon,
  children,
}: Look & { href: string; children: ReactNode }) {
  return (
    <Link href={href} className={`button button-${variant} button-${size}`}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}

export function CopyButton({ text, label }: { text: string; label?: string }) {
  const words = useWords();
  async function copy() {
    // A page without HTTPS has no clipboard.
    if (!navigator.clipboard) throw new Error(words.noClipboard);
    await navigator.clipboard.writeText(text);
  }
  return (
    <IconButton
      icon={Copy}
      size="small"
      label={label ?? words.copy}
      onClick={() => copy().then(() => toast(words.copied), toast.error)}
    />
  );
}
