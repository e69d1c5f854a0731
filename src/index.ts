export type { AgentCall } from "./admin/audit-log.js";
export type { BrainInfo } from "./admin/brains/brain-info.js";
export type { BrainInput } from "./admin/brains/brains.js";
export type { KnowledgeBase, KnowledgeBaseInput } from "./admin/brains/knowledge-bases.js";
export type { ChunkOptions, ChunkPreview } from "./admin/chunk-preview.js";
export type { Setting } from "./admin/config.js";
export type { Check, Diagnosis } from "./admin/doctor/doctor.js";
export type { HealthEntry, IndexHealth, IndexRetry } from "./admin/index-health.js";
export type { Migrated, MigrateOptions } from "./admin/migrate/migrate.js";
export type { OpenedEvidence, ReviewInput, ReviewItem } from "./admin/review.js";
export type { WorkspaceStatus } from "./admin/status.js";
export type { SyncResult } from "./admin/sync.js";
export type {
  Invitation,
  InviteInput,
  Me,
  MemberInfo,
  SignInLinkInput,
} from "./admin/team/members.js";
export type { TokenInfo, TokenInput } from "./admin/team/tokens.js";
export type { UserExport, UserInfo } from "./admin/users/users.js";
export type { Answer, AskOptions } from "./agents/assistant/ask.js";
export type { ChatListInput, NewChat } from "./agents/assistant/chats/chats.js";
export type { ChatLink } from "./agents/assistant/chats/share-links.js";
export type { ReplyEvent } from "./agents/assistant/events.js";
export type { ConversationInput } from "./agents/capture/user-conversation.js";
export type { ClientName, ConnectionScope } from "./agents/clients/clients.js";
export type {
  Connected,
  ConnectOptions,
  Disconnected,
  DisconnectOptions,
} from "./agents/clients/connect.js";
export type { Connection } from "./agents/clients/connections.js";
export type { Explained } from "./agents/context/brief/explanation.js";
export type { Context, ContextInput } from "./agents/context/context.js";
export type { DistillInput, DistillResult } from "./agents/distill/distill.js";
export type { DistillSettings, DistillSettingsInput } from "./agents/distill/settings.js";
export type { HookEvent, HookReply } from "./agents/hooks/event.js";
export type { MemoryCommand } from "./agents/memory-files/command.js";
export type { AgentDetail, AgentInfo } from "./agents/store/agent-info.js";
export type { AgentSettings, AgentSettingsInput } from "./agents/store/agent-settings.js";
export type { AgentExport } from "./agents/store/export-agent.js";
export type { AgentImport, AgentImportOptions } from "./agents/store/import-agent.js";
export type { Lesson, LessonInput, LessonListInput } from "./agents/store/lessons.js";
export type { Run, RunStep, RunSummary } from "./agents/store/present-run.js";
export type { AgentMemoryInput } from "./agents/store/remember.js";
export type { Rejection, RunInput, RunListInput, StepInput } from "./agents/store/runs.js";
export type { MovedBrain, PullOptions, PushOptions } from "./calls/remote/move-brain.js";
export type { RemoteInfo, RemoteOptions } from "./calls/remote/remotes.js";
export type { Acervo, Brain } from "./calls/sdk/acervo.js";
export { migrate } from "./calls/sdk/migrate.js";
export { type OpenOptions, open } from "./calls/sdk/open.js";
export type { Article, ArticleEdit, ArticleInput } from "./content/articles/articles.js";
export type { ArticleImportOptions, CrawlOptions } from "./content/articles/import-articles.js";
export type { SavedConversation } from "./content/conversations/conversations.js";
export type { ExportOptions, ExportReport } from "./content/export/export-zip.js";
export type { FolderListing } from "./content/folders/browse.js";
export type { FolderInfo } from "./content/folders/folder-info.js";
export type { FolderOptions, IndexedFolder } from "./content/folders/folders.js";
export type { FolderScan } from "./content/folders/scan.js";
export type { Consolidated, ConsolidateInput } from "./content/graph/consolidate/consolidate.js";
export type { GraphExport } from "./content/graph/export-graph.js";
export type {
  ExtractEstimate,
  ExtractInput,
  ExtractResult,
} from "./content/graph/extract/extract.js";
export type {
  CommunityDetail,
  CommunityInfo,
  CommunityListInput,
} from "./content/graph/list-communities.js";
export type { EntityInfo, RelationshipInfo } from "./content/graph/present-graph.js";
export type { GraphSaveOptions, SavedGraph } from "./content/graph/save-graph.js";
export type { ChatInput } from "./content/history/add-chat.js";
export type { HistoryImportOptions, HistoryReport } from "./content/history/import-history.js";
export type { ImportOptions } from "./content/import/import-notes.js";
export type {
  Guess as ImportGuess,
  ImportReport,
  SimilarFile,
} from "./content/import/import-report.js";
export type { NoteFolder, NoteTree } from "./content/notes/note-tree.js";
export type { NoteEdit, NoteInput } from "./content/notes/notes.js";
export type { Version as NoteVersion } from "./content/notes/version-files.js";
export type { Decided } from "./content/records/decide.js";
export type { Link, Links } from "./content/records/links.js";
export type { ListInput, Page } from "./content/records/list.js";
export type { Saved } from "./content/records/present.js";
export type {
  ActionInput,
  FactInput,
  MemoryChanges,
  MemoryInput,
} from "./content/records/record-input.js";
export type { Removed } from "./content/records/remove.js";
export type { Excerpt, Shown, ShownItem } from "./content/records/show.js";
export type { Related } from "./content/related/relations.js";
export type { Role } from "./core/access/actor.js";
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
} from "./core/formats/chat.js";
export type { ChatActivity } from "./core/items/chat-activity.js";
export type {
  Action,
  Conversation,
  Decision,
  Entity,
  Evidence,
  EvidenceState,
  Fact,
  Item,
  ItemType,
  Memory,
  Message,
  Note,
  Proposal,
  Relationship,
  Status,
  Task,
} from "./core/items/item.js";
export type { Metadata } from "./core/items/metadata.js";
export type { Recall } from "./core/workspace/brain-file.js";
export { AcervoError, type ErrorCode } from "./errors.js";
export type { Embedder } from "./models/embedder.js";
export type { NextStep } from "./next-step.js";
export type { Progress } from "./progress.js";
export type { EntityDetail, EntityListInput, SimilarEntity } from "./search/graph/entities.js";
export type { GraphPath } from "./search/graph/graph-path.js";
export type { HistoryListInput, HistorySearchInput } from "./search/history.js";
export type {
  FoundCommunity,
  FoundEntity,
  FoundRelationship,
  Hit,
  SearchResult,
} from "./search/hit.js";
export type { RelatedRecord } from "./search/relate-at-once.js";
export type { SearchInput, SearchMode } from "./search/search-input.js";
