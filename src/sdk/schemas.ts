// The input schemas that doors share with the SDK.
export { factKinds, itemTypes, memoryKinds, scopes, statuses } from "../records/item.js";
export { actionInput, factInput, memoryInput } from "../records/record-input.js";
export { searchInput } from "../search/search-input.js";
