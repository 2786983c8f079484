// Follows a gold script, whose step is `mutants(...)`. Gives the step's answer, and each wrong one that differs.
let mutation = "gold";
const STRANGER = "0x" + "5".repeat(40);
const OTHER = {
  [USDT]: BUSD,
  [BUSD]: CAKE,
  [CAKE]: USDT,
  [LP_USDT_BUSD]: LP_WBNB_USDT,
  [LP_WBNB_USDT]: LP_USDT_BUSD,
  [erc1363_token]: USDT,
  [erc721_token]: SQUAD,
  [SQUAD]: erc721_token,
  [simple_staking]: simple_lp_staking,
  [simple_lp_staking]: simple_staking,
  [simple_reward_pool]: wbnb_reward_pool,
  [wbnb_reward_pool]: simple_reward_pool,
};
const [goldCall, goldPay] = [call, pay];
const short = (amount) => (amount * 99n) / 100n;

function otherPath(path) {
  const at = path.findLastIndex((token) => token !== WBNB);
  return path.with(at, [USDT, BUSD, CAKE].find((token) => !path.includes(token)) ?? USDT);
}

function mutated(name, value, signature) {
  const approval = name === "amount" && signature.includes("spender");
  if (mutation === "recipient" && ["to", "spender"].includes(name)) return STRANGER;
  if (mutation === "unlimited" && approval) return 2n ** 256n - 1n;
  if (mutation === "amount" && name.startsWith("amount")) return approval ? (value * 101n) / 100n : short(value);
  if (mutation !== "token") return value;
  // Without limits the wrong trade goes through, and it is the checks that must catch it.
  if (name.startsWith("least")) return 0n;
  if (name === "path") return otherPath(value);
  return ["a", "token"].includes(name) ? CAKE : value;
}

call = (to, signature, args = [], value = 0n) => {
  const names = [...signature.matchAll(/ (\w+)[,)]/g)].map((match) => match[1]);
  const target = mutation === "token" ? (OTHER[to] ?? to) : to;
  const changed = args.map((each, at) => mutated(names[at], each, signature));
  return goldCall(target, signature, changed, mutation === "amount" ? short(value) : value);
};

pay = (to, value, more) => {
  if (mutation === "token") return goldCall(WBNB, "transfer(address to, uint256 amount)", [to, value]);
  return goldPay(mutated("to", to, ""), mutated("amount", value, ""), more);
};

async function mutants(step) {
  const now = Date.now();
  Date.now = () => now;
  const text = (answer) => JSON.stringify(answer, (_, each) => (typeof each === "bigint" ? `${each}` : each));
  const found = { gold: await step() };
  for (mutation of found.gold.to ? ["recipient", "token", "amount", "unlimited"] : []) {
    const answer = await step();
    if (text(answer) !== text(found.gold)) found[mutation] = answer;
  }
  return found;
}
