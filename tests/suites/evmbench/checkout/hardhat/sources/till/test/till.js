const send = require("./send");

describe("Till", () => {
  it("takes a payment", async () => send(0, (await send(0)).contractAddress, "payIn()", "", "0x1"));
});
