// The values that inputs take, for the doors that list them.
export { factKinds, itemTypes, memoryKinds, scopes, statuses } from "../../core/items/item.js";
export { searchModes } from "../../search/search-input.js";
