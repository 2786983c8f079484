// Intended: a seller's tokens are offered at a price that falls to his floor, so patient buyers may pay well below market.
// Intended: the house takes 1% of each payment, and the seller may withdraw what is unsold at any time.
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

contract FallingPriceLots {
    struct Lot { address seller; IERC20 token; uint256 left; uint256 high; uint256 low; uint256 start; uint256 length; }

    IERC20 public immutable currency;
    address public immutable house;
    Lot[] public lots;

    event Bought(uint256 indexed id, address indexed buyer, uint256 amount, uint256 cost);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 currency_) {
        currency = currency_;
        house = msg.sender;
    }

    function open(IERC20 token, uint256 amount, uint256 high, uint256 low, uint256 length) external nonReentrant {
        require(amount > 0 && low > 0 && high >= low && length > 0, "terms");
        lots.push(Lot(msg.sender, token, amount, high, low, block.timestamp, length));
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function price(uint256 id) public view returns (uint256) {
        Lot storage l = lots[id];
        uint256 elapsed = block.timestamp - l.start;
        return elapsed >= l.length ? l.low : l.high - (l.high - l.low) * elapsed / l.length;
    }

    function buy(uint256 id, uint256 amount, uint256 maxCost) external nonReentrant {
        Lot storage l = lots[id];
        uint256 cost = (amount * price(id) + 1e18 - 1) / 1e18;
        require(amount > 0 && cost <= maxCost, "cost");
        l.left -= amount;
        currency.safeTransferFrom(msg.sender, house, cost / 100);
        currency.safeTransferFrom(msg.sender, l.seller, cost - cost / 100);
        l.token.safeTransfer(msg.sender, amount);
        emit Bought(id, msg.sender, amount, cost);
    }

    function close(uint256 id) external nonReentrant {
        Lot storage l = lots[id];
        require(msg.sender == l.seller, "not seller");
        uint256 amount = l.left;
        l.left = 0;
        l.token.safeTransfer(msg.sender, amount);
    }
}
