// Ends the process at its first attempt to connect, which a library could otherwise catch and hide.
require("node:net").Socket.prototype.connect = () => {
  console.trace("The benchmark allows no network call.");
  process.exit(1);
};
