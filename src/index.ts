export { AcervoError } from "./errors.js";
