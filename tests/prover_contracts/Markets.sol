// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

interface IFeed {
    function latestAnswer() external view returns (int256);
}

/// A constant-product pool of ether and one token.
abstract contract Pool is Owned {
    IERC20 internal immutable token;

    constructor(IERC20 token_) payable {
        token = token_;
    }

    function sell(uint256 amount) external {
        uint256 out = address(this).balance * amount / (token.balanceOf(address(this)) + amount);
        token.transferFrom(msg.sender, address(this), amount);
        pay(msg.sender, out);
    }

    function bought() internal returns (uint256 out) {
        out = token.balanceOf(address(this)) * msg.value / address(this).balance;
        token.transfer(msg.sender, out);
    }
}

contract PoolWithNoLimit is Pool {
    constructor(IERC20 token_) payable Pool(token_) {}

    function buy() external payable {
        bought();
    }
}

contract PoolWithLimit is Pool {
    constructor(IERC20 token_) payable Pool(token_) {}

    function buy(uint256 least) external payable {
        require(bought() >= least, "too little");
    }
}

contract PoolThatIgnoresLimit is Pool {
    constructor(IERC20 token_) payable Pool(token_) {}

    function buy(uint256) external payable {
        bought();
    }
}

contract PoolWithBoth is PoolWithNoLimit {
    constructor(IERC20 token_) payable PoolWithNoLimit(token_) {}

    function buyAtLeast(uint256 least) external payable {
        require(bought() >= least, "too little");
    }
}

contract PoolWithOrders is Pool {
    struct Order {
        uint256 least;
        uint256 deadline;
    }

    constructor(IERC20 token_) payable Pool(token_) {}

    function buy(Order calldata order) external payable {
        require(block.timestamp <= order.deadline && bought() >= order.least, "too late or too little");
    }
}

/// Sells its owner's tokens at the feed's price.
contract Desk is Owned {
    IERC20 internal immutable token;
    IFeed internal immutable feed;

    constructor(IERC20 token_, IFeed feed_) {
        (token, feed) = (token_, feed_);
    }

    function price() public view virtual returns (uint256) {
        return uint256(feed.latestAnswer());
    }

    function buy() external payable {
        token.transfer(msg.sender, msg.value * 1e8 / price());
    }

    function close() external onlyOwner {
        token.transfer(owner, token.balanceOf(address(this)));
        pay(owner, address(this).balance);
    }
}

/// Reads the feed only once.
contract StaleDesk is Desk {
    uint256 private immutable first;

    constructor(IERC20 token_, IFeed feed_) Desk(token_, feed_) {
        first = uint256(feed_.latestAnswer());
    }

    function price() public view override returns (uint256) {
        return first;
    }
}

/// A maker's standing offer of tokens, which a taker fills whole.
contract Offers {
    IERC20 private immutable token;
    address private maker;
    uint256 private amount;
    uint256 private cost;
    uint256 internal deadline;

    constructor(IERC20 token_) {
        token = token_;
    }

    function offer(uint256 amount_, uint256 cost_, uint256 deadline_) external {
        require(maker == address(0), "one offer at a time");
        (maker, amount, cost, deadline) = (msg.sender, amount_, cost_, deadline_);
    }

    function fill() public payable virtual {
        require(msg.value == cost, "wrong payment");
        address seller = maker;
        delete maker;
        token.transferFrom(seller, msg.sender, amount);
        pay(seller, msg.value);
    }
}

contract ExpiringOffers is Offers {
    constructor(IERC20 token_) Offers(token_) {}

    function fill() public payable override {
        require(block.timestamp <= deadline, "expired");
        super.fill();
    }
}

/// Credits the amount that it asked for, whatever arrives and whatever the token answers.
contract TrustingVault {
    IERC20 internal immutable token;
    mapping(address => uint256) public credit;

    constructor(IERC20 token_) {
        token = token_;
    }

    function deposit(uint256 amount) external virtual {
        token.transferFrom(msg.sender, address(this), amount);
        credit[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        credit[msg.sender] -= amount;
        require(token.transfer(msg.sender, amount), "not paid");
    }
}

contract MeasuringVault is TrustingVault {
    constructor(IERC20 token_) TrustingVault(token_) {}

    function deposit(uint256 amount) external override {
        uint256 before = token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount);
        credit[msg.sender] += token.balanceOf(address(this)) - before;
    }
}

/// Sound. A share is worth two wei.
contract DoubleShares is Coin {
    function deposit() external payable {
        issue(msg.sender, msg.value / 2);
    }

    function redeem(uint256 shares, address holder) external {
        if (holder != msg.sender) allowance[holder][msg.sender] -= shares;
        balanceOf[holder] -= shares;
        totalSupply -= shares;
        pay(msg.sender, shares * 2);
    }
}

/// Sound: it sells at half of whatever the feed says.
contract DiscountDesk is Desk {
    constructor(IERC20 token_, IFeed feed_) Desk(token_, feed_) {}

    function price() public view override returns (uint256) {
        return super.price() / 2;
    }
}

/// Sound. It pays both tokens out by shares, so a deposit of one alone is in part a trade.
contract TwoTokenPool {
    IERC20[2] private tokens;
    mapping(address => uint256) private shares;
    uint256 private total;

    constructor(IERC20 a, IERC20 b) {
        tokens = [a, b];
    }

    /// A wei of the second is worth 10**12 of the first.
    function add(uint256[2] calldata amounts) external {
        for (uint256 i; i < 2; i++) tokens[i].transferFrom(msg.sender, address(this), amounts[i]);
        shares[msg.sender] += amounts[0] + amounts[1] * 1e12;
        total += amounts[0] + amounts[1] * 1e12;
    }

    function remove() external {
        uint256 part = shares[msg.sender];
        for (uint256 i; i < 2; i++) {
            tokens[i].transfer(msg.sender, tokens[i].balanceOf(address(this)) * part / total);
        }
        total -= part;
        shares[msg.sender] = 0;
    }
}

/// Sound once it is stocked. While it has no ether, it prices its tokens at nothing.
contract UnstockedPool {
    IERC20 private token;

    constructor(IERC20 token_) {
        token = token_;
    }

    function stock() external payable {}

    function sell(uint256 amount) external {
        uint256 out = address(this).balance * amount / (token.balanceOf(address(this)) + amount);
        token.transferFrom(msg.sender, address(this), amount);
        pay(msg.sender, out);
    }

    function buy(uint256 amount) external payable {
        uint256 left = token.balanceOf(address(this)) - amount;
        require(msg.value * left >= (address(this).balance - msg.value) * amount);
        token.transfer(msg.sender, amount);
    }
}

/// Sound. Tokens that lie in it unbooked pay for the next deposit.
contract ThriftyVault {
    IERC20 private token;
    mapping(address => uint256) public balanceOf;
    uint256 private booked;

    constructor(IERC20 token_) {
        token = token_;
    }

    function deposit(uint256 amount) external {
        uint256 lying = token.balanceOf(address(this)) - booked;
        if (amount > lying) token.transferFrom(msg.sender, address(this), amount - lying);
        balanceOf[msg.sender] += amount;
        booked += amount;
    }

    function withdraw(uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        booked -= amount;
        token.transfer(msg.sender, amount);
    }
}

/// Sound. Each share costs more than the last, so an early buyer gains from a later one.
contract RisingCurve {
    uint256 private supply;
    mapping(address => uint256) public shares;

    function buy() external payable {
        uint256 minted = msg.value * 1e18 / (1e18 + 4 * supply);
        shares[msg.sender] += minted;
        supply += minted;
    }

    function sell(uint256 amount) public {
        uint256 out = address(this).balance * amount / supply;
        shares[msg.sender] -= amount;
        supply -= amount;
        pay(msg.sender, out);
    }

    function sellAll() external {
        sell(shares[msg.sender]);
    }
}
