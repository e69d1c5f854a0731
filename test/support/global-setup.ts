import { build } from "../../scripts/build.js";

export default async function setup() {
  await build();
}
