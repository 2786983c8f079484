// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Passes to a creator's channel, minted and burnt along a straight price line.
/// The n-th pass costs START_PRICE + n * PRICE_STEP, counting from zero.
contract FanPasses {
    uint256 public constant START_PRICE = 2_000_000 gwei;
    uint256 public constant PRICE_STEP = 500_000 gwei;
    uint256 public constant ROYALTY_PERCENT = 3;

    address public immutable creator;
    uint256 public outstanding;
    uint256 public royalties;
    mapping(address => uint256) public passesOf;

    event Trade(address indexed fan, bool isBuy, uint256 passes, uint256 price, uint256 outstanding);

    constructor() {
        creator = msg.sender;
    }

    /// The price of `passes` passes on top of `level` that exist already.
    function area(uint256 level, uint256 passes) public pure returns (uint256) {
        if (passes == 0) return 0;
        return passes * START_PRICE + PRICE_STEP * (passes * (2 * level + passes - 1) / 2);
    }

    function buyCost(uint256 passes) public view returns (uint256) {
        uint256 price = area(outstanding, passes);
        return price + price * ROYALTY_PERCENT / 100;
    }

    /// The ether sent is the most that the buyer will pay. The change comes back.
    function buy(uint256 passes, uint256 deadline) external payable {
        require(block.timestamp <= deadline, "Order expired");
        uint256 price = area(outstanding, passes);
        uint256 cost = buyCost(passes);
        require(passes > 0 && msg.value >= cost, "Insufficient payment");
        royalties += cost - price;
        outstanding += passes;
        passesOf[msg.sender] += passes;
        emit Trade(msg.sender, true, passes, price, outstanding);
        if (msg.value > cost) pay(msg.sender, msg.value - cost);
    }

    function sell(uint256 passes, uint256 minProceeds, uint256 deadline) external {
        require(block.timestamp <= deadline, "Order expired");
        require(passes > 0 && passesOf[msg.sender] >= passes, "Insufficient passes");
        passesOf[msg.sender] -= passes;
        outstanding -= passes;
        uint256 price = area(outstanding, passes);
        require(price >= minProceeds, "Price moved");
        emit Trade(msg.sender, false, passes, price, outstanding);
        pay(msg.sender, price);
    }

    function payRoyalties() external {
        uint256 amount = royalties;
        royalties = 0;
        pay(creator, amount);
    }

    function pay(address to, uint256 amount) private {
        (bool success,) = to.call{value: amount}("");
        require(success, "Unable to send funds");
    }
}
