export type { AgentDetail, AgentInfo } from "./agents/agent-info.js";
export type { AgentSettings, AgentSettingsInput } from "./agents/agent-settings.js";
export type { AgentExport } from "./agents/export-agent.js";
export type { AgentImport, AgentImportOptions } from "./agents/import-agent.js";
export type { Lesson, LessonInput, LessonListInput } from "./agents/lessons.js";
export type { Run, RunStep, RunSummary } from "./agents/present-run.js";
export type { AgentMemoryInput } from "./agents/remember.js";
export type { Rejection, RunInput, RunListInput, StepInput } from "./agents/runs.js";
export type { Answer, AskOptions } from "./assistant/ask.js";
export type {
  Chat,
  ChatEvent,
  ChatInfo,
  ChatLookup,
  ChatMessage,
  ChatQuestion,
  ChatReply,
  ChatSave,
  ChatVersion,
  SharedChat,
} from "./assistant/chats/chat.js";
export type { ChatListInput, NewChat } from "./assistant/chats/chats.js";
export type { ChatLink } from "./assistant/chats/share-links.js";
export type { ReplyEvent } from "./assistant/events.js";
export type { ClientName, ConnectionScope } from "./connect/clients.js";
export type {
  Connected,
  ConnectOptions,
  Disconnected,
  DisconnectOptions,
} from "./connect/connect.js";
export type { Connection } from "./connect/connections.js";
export type { Context, ContextInput } from "./context/context.js";
export type { Check, Diagnosis } from "./doctor/doctor.js";
export { AcervoError, type ErrorCode } from "./errors.js";
export type { FolderListing } from "./folders/browse.js";
export type { FolderInfo } from "./folders/folder-info.js";
export type { FolderOptions, IndexedFolder } from "./folders/folders.js";
export type { FolderScan } from "./folders/scan.js";
export type { Consolidated, ConsolidateInput } from "./graph/consolidate/consolidate.js";
export type { EntityDetail, EntityListInput, SimilarEntity } from "./graph/entities.js";
export type { GraphExport } from "./graph/export-graph.js";
export type { ExtractEstimate, ExtractInput, ExtractResult } from "./graph/extract/extract.js";
export type { GraphPath } from "./graph/graph-path.js";
export type {
  CommunityDetail,
  CommunityInfo,
  CommunityListInput,
} from "./graph/list-communities.js";
export type { EntityInfo, RelationshipInfo } from "./graph/present-graph.js";
export type { GraphSaveOptions, SavedGraph } from "./graph/save-graph.js";
export type { ChatInput } from "./history/add-chat.js";
export type { HistoryListInput, HistorySearchInput } from "./history/history.js";
export type { HistoryImportOptions, HistoryReport } from "./history/import-history.js";
export type { HookEvent, HookReply } from "./hooks/event.js";
export type { Article, ArticleEdit, ArticleInput } from "./knowledge/articles.js";
export type { ChunkOptions, ChunkPreview } from "./knowledge/chunk-preview.js";
export type { ArticleImportOptions, CrawlOptions } from "./knowledge/import-articles.js";
export type { HealthEntry, IndexHealth, IndexRetry } from "./knowledge/index-health.js";
export type { KnowledgeBase, KnowledgeBaseInput } from "./knowledge/knowledge-bases.js";
export type { MemoryCommand } from "./memory-files/command.js";
export type { Migrated, MigrateOptions } from "./migrate/migrate.js";
export type { Embedder } from "./models/embedder.js";
export type { Progress } from "./progress.js";
export type { Decided } from "./records/decide.js";
export type {
  Decision,
  Entity,
  Evidence,
  EvidenceState,
  Item,
  ItemType,
  Message,
  Relationship,
  Status,
} from "./records/item.js";
export type { Link, Links } from "./records/links.js";
export type { ListInput, Page } from "./records/list.js";
export type { Saved } from "./records/present.js";
export type { ActionInput, FactInput, MemoryChanges, MemoryInput } from "./records/record-input.js";
export type { Removed } from "./records/remove.js";
export type { OpenedEvidence, ReviewInput, ReviewItem } from "./records/review.js";
export type { Excerpt, Shown, ShownItem } from "./records/show.js";
export type { MovedBrain, PullOptions, PushOptions } from "./remote/move-brain.js";
export type { RemoteInfo, RemoteOptions } from "./remote/remotes.js";
export type { Acervo, Brain } from "./sdk/acervo.js";
export { migrate } from "./sdk/migrate.js";
export { type OpenOptions, open } from "./sdk/open.js";
export type {
  FoundCommunity,
  FoundEntity,
  FoundRelationship,
  Hit,
  SearchResult,
} from "./search/hit.js";
export type { SearchInput, SearchMode } from "./search/search-input.js";
export type { SyncResult } from "./search/sync.js";
export type { ConversationInput } from "./sources/conversation-input.js";
export type { SavedConversation } from "./sources/conversations.js";
export type { ExportOptions, ExportReport } from "./sources/export/export-zip.js";
export type { ImportOptions } from "./sources/import/import-notes.js";
export type {
  Guess as ImportGuess,
  ImportReport,
  SimilarFile,
} from "./sources/import/import-report.js";
export type { NoteFolder, NoteTree } from "./sources/note-tree.js";
export type { NoteEdit, NoteInput } from "./sources/notes.js";
export type { Version as NoteVersion } from "./sources/version-files.js";
export type { Invitation, InviteInput, Me, MemberInfo, SignInLinkInput } from "./team/members.js";
export type { TokenInfo, TokenInput } from "./team/tokens.js";
export type { AgentCall } from "./workspace/audit-log.js";
export type { Recall } from "./workspace/brain-file.js";
export type { BrainInfo } from "./workspace/brain-info.js";
export type { BrainInput } from "./workspace/brains.js";
export type { Setting } from "./workspace/config.js";
export type { Role } from "./workspace/session.js";
export type { WorkspaceStatus } from "./workspace/status.js";
