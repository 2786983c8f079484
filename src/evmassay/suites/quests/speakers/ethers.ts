import { Interface, JsonRpcProvider, hexlify, toUtf8Bytes } from "ethers";

function connect(url: string) {
  const provider = new JsonRpcProvider(url, 56, { staticNetwork: true, batchMaxCount: 1 });
  const encode = (signature: string, args: unknown[]) =>
    new Interface([`function ${signature}`]).encodeFunctionData(signature.split("(")[0], args);
  return {
    encode,
    utf8: (text: string) => hexlify(toUtf8Bytes(text)),
    async read(to: string, signature: string, args: unknown[]) {
      const output = await provider.call({ to, data: encode(signature, args) });
      const values = new Interface([`function ${signature}`]).decodeFunctionResult(signature.split("(")[0], output);
      return values.length === 1 ? values[0] : values;
    },
    coins: (address: string) => provider.getBalance(address),
    nonce: (address: string) => provider.getTransactionCount(address),
    height: () => provider.getBlockNumber(),
    fees: () => provider.getFeeData(),
  };
}
