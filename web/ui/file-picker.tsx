import { type ComponentProps, useRef } from "react";
import { Button } from "./button.js";

interface Props extends Omit<ComponentProps<typeof Button>, "onClick"> {
  picks: "file" | "files" | "folder";
  accept?: string;
  onPick(files: File[]): void;
}

/** A button that opens the browser's own choice of files. */
export function FilePicker({ picks, accept, onPick, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        hidden
        type="file"
        accept={accept}
        multiple={picks === "files"}
        {...(picks === "folder" && { webkitdirectory: "" })}
        onChange={({ target }) => {
          onPick([...(target.files ?? [])]);
          // Otherwise picking the same file again would be no change.
          target.value = "";
        }}
      />
    </>
  );
}
