module.exports = {
  solidity: { version: "NEWEST", settings: { evmVersion: "cancun" } },
  paths: { sources: "src" },
};
