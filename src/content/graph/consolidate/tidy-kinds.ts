export const tidyKinds = [
  "merge_aliases",
  "discover_community",
  "move_entity",
  "split_folder",
  "merge_duplicates",
] as const;
