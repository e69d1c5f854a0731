import { Ellipsis, type LucideIcon } from "lucide-react";
import { type KeyboardEvent, useId, useRef, useState } from "react";
import { useWords } from "../i18n/index.js";
import { IconButton } from "./button.js";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  onSelect: () => void;
  danger?: boolean;
  disabled?: boolean;
}

interface Props {
  label?: string;
  icon?: LucideIcon;
  items: (MenuItem | false | undefined)[];
}

const GAP = 6;

function place(menu: HTMLElement, button: DOMRect): void {
  const { offsetWidth: width, offsetHeight: height } = menu;
  const fitsBelow = button.bottom + height + 2 * GAP < innerHeight;
  menu.style.top = `${Math.max(GAP, fitsBelow ? button.bottom + GAP : button.top - height - GAP)}px`;
  menu.style.left = `${Math.max(GAP, button.right - width)}px`;
}

export function Menu({ label, icon, items }: Props) {
  const words = useWords();
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  const choices = () => [...(menu.current?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];

  function toggle(button: HTMLElement) {
    if (!menu.current?.togglePopover()) return;
    place(menu.current, button.getBoundingClientRect());
    choices()[0]?.focus();
  }
  function move(event: KeyboardEvent) {
    if (event.key === "Tab") menu.current?.hidePopover();
    const all = choices();
    const at = all.indexOf(event.target as HTMLElement);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    all.at(to % all.length)?.focus();
  }
  const name = label ?? words.more;
  const offered = items.filter((item) => !!item);
  if (offered.length === 0) return null;
  return (
    <>
      <IconButton
        icon={icon ?? Ellipsis}
        label={name}
        aria-haspopup="menu"
        aria-expanded={open}
        popoverTarget={id}
        onClick={(event) => {
          event.preventDefault();
          toggle(event.currentTarget);
        }}
      />
      <div
        ref={menu}
        id={id}
        className="menu"
        role="menu"
        aria-label={name}
        popover="auto"
        onKeyDown={move}
        onToggle={(event) => setOpen(event.newState === "open")}
      >
        {offered.map(({ icon: Icon, ...item }) => (
          <button
            key={item.label}
            type="button"
            role="menuitem"
            className={item.danger ? "text-danger" : undefined}
            disabled={item.disabled}
            onClick={() => {
              menu.current?.hidePopover();
              item.onSelect();
            }}
          >
            {Icon && <Icon />}
            {item.label}
          </button>
        ))}
      </div>
    </>
  );
}
