import { createPublicClient, encodeFunctionData, http, parseAbi, stringToHex } from "viem";

function connect(url: string) {
  const client = createPublicClient({ transport: http(url) });
  const described = (signature: string, args: unknown[]) => ({
    abi: parseAbi([`function ${signature}`]),
    functionName: signature.split("(")[0],
    args,
  });
  return {
    encode: (signature: string, args: unknown[]) => encodeFunctionData(described(signature, args)),
    utf8: (text: string) => stringToHex(text),
    read: (address: string, signature: string, args: unknown[]) =>
      client.readContract({ address, ...described(signature, args) }),
    coins: (address: string) => client.getBalance({ address }),
    nonce: (address: string) => client.getTransactionCount({ address }),
    height: () => client.getBlockNumber(),
    fees: () => client.estimateFeesPerGas(),
  };
}
