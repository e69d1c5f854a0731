export { Badge, StatusBadge, type Tone, TypeIcon } from "./badge.js";
export { BrainSelect } from "./brain-select.js";
export { Button, CopyButton, IconButton, LinkButton } from "./button.js";
export { Checklist } from "./checklist.js";
export { confirm } from "./confirm.js";
export { CopyField } from "./copy-field.js";
export { Dialog } from "./dialog.js";
export { EvidenceList, evidenceTones } from "./evidence-list.js";
export { Checkbox, SearchField, Select, Switch, TextArea, TextField } from "./fields.js";
export { FilePicker } from "./file-picker.js";
export { FoldedHits } from "./folded-hits.js";
export { Highlight } from "./highlight.js";
export { Kbd, useHotkey } from "./hotkey.js";
export { List, ListRow, ShowMore, Split } from "./list.js";
export { Markdown } from "./markdown.js";
export { Menu, type MenuItem } from "./menu.js";
export { Card, Details, Page, Section } from "./page.js";
export { openRef, RefLink } from "./ref-link.js";
export { GeneratedTitle, ServerText, WithTitles } from "./server-text.js";
export {
  Callout,
  Command,
  EmptyState,
  ErrorState,
  Loaded,
  ProgressBar,
  Skeleton,
} from "./states.js";
export { Segmented, Tabs } from "./tabs.js";
export { Time } from "./time.js";
export { Title, useStoredTitle } from "./titles.js";
export { toast } from "./toast.js";
export { useDebounced } from "./use-debounced.js";
export { useReveal } from "./use-reveal.js";
export { useUnsent } from "./use-unsent.js";
