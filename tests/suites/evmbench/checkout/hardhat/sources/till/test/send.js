const { artifacts, network } = require("hardhat");
const id = (text) => network.provider.send("web3_sha3", ["0x" + Buffer.from(text).toString("hex")]);

async function send(at, to, signature, words = "", value = "0x0") {
  const from = (await network.provider.send("eth_accounts"))[at];
  const data = to ? (await id(signature)).slice(0, 10) + words : (await artifacts.readArtifact("Till")).bytecode;
  const hash = await network.provider.send("eth_sendTransaction", [{ from, to, data, value }]);
  return network.provider.send("eth_getTransactionReceipt", [hash]);
}

module.exports = send;
