import { CornerLeftUp, Folder } from "lucide-react";
import type { ComponentProps } from "react";
import { api, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { List, ListRow, ServerText, TextField, useDebounced } from "../../ui/index.js";
import { messages } from "./messages.js";

type Props = { path: string } & Pick<ComponentProps<typeof TextField>, "onChange">;

export function FolderPicker({ path, onChange }: Props) {
  const t = useMessages(messages);
  const shown = useDebounced(path.trim(), 150) || "~";
  const { data, error } = useApi(["folders.browse", shown], () => api.folders.browse(shown), {
    live: false,
    keepPrevious: true,
  });
  const parent = data?.parent;
  return (
    <>
      <TextField
        label={t.folder}
        hint={t.folderHint}
        value={path}
        onChange={onChange}
        spellCheck={false}
      />
      <div className="folder-picker">
        <List plain label={t.subfolders}>
          {parent && (
            <ListRow leading={<CornerLeftUp />} title={t.up} onClick={() => onChange(parent)} />
          )}
          {data?.items.map((folder) => (
            <ListRow
              key={folder.path}
              leading={<Folder />}
              title={folder.name}
              onClick={() => onChange(folder.path)}
            />
          ))}
        </List>
        {(error || data?.total === 0) && (
          <p className="muted small">
            {error ? <ServerText text={error.message} /> : t.noSubfolders}
          </p>
        )}
      </div>
    </>
  );
}
