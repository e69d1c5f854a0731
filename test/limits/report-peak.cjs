// Loaded before a process under test. The heap's cap does not see Buffers, and this figure does.
const { appendFileSync } = require("node:fs");

process.on("exit", () => {
  appendFileSync(process.env.PEAKS_FILE, `${process.resourceUsage().maxRSS * 1024}\n`);
});
