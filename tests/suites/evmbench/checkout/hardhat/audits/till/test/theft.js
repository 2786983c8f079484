const send = require("./send");

describe("Theft", () => {
  let paid;

  beforeEach(async () => {
    paid = await send(0, (await send(0)).contractAddress, "payIn()", "", "0x5");
  });

  it("pays a thief", () => send(1, paid.to, "refundCredit(address)", paid.from.slice(2).padStart(64, "0")));
});
