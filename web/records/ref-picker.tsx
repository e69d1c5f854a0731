import { useState } from "react";
import { api, useApi } from "../api.js";
import { List, ListRow, SearchField, TypeIcon, useDebounced } from "../ui/index.js";

/** Finds a record or a source by its words. */
export function RefPicker({ label, onPick }: { label: string; onPick(ref: string): void }) {
  const [typed, setTyped] = useState("");
  const query = useDebounced(typed.trim());
  const enabled = query !== "";
  const found = useApi(["search", "pick", query], () => api.search({ query }), { enabled });
  const hits = new Map((typed ? found.data?.hits : [])?.map((hit) => [hit.ref, hit]));
  function pick(ref: string) {
    setTyped("");
    onPick(ref);
  }
  return (
    <>
      <SearchField
        label={label}
        value={typed}
        onChange={setTyped}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      {hits.size > 0 && (
        <List label={label}>
          {[...hits.values()].map(({ ref, type, title }) => (
            <ListRow
              key={ref}
              leading={<TypeIcon type={type} />}
              title={title}
              onClick={() => pick(ref)}
            />
          ))}
        </List>
      )}
    </>
  );
}
