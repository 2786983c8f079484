// SPDX-License-Identifier: MIT
// Shop gift cards valid for two years. Cashing one out costs 10%, and whatever is left
// at expiry goes to the shop. Holders lose both amounts by design.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract ExpiringGiftCards {
    struct Card { address holder; uint256 value; uint256 expiry; }
    IERC20 public immutable token;
    address public immutable shop;
    uint256 public till;
    Card[] public cards;

    event Spent(uint256 indexed id, bytes32 indexed order, uint256 amount);
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t) { token = t; shop = msg.sender; }

    function gift(address to, uint256 value) external lock returns (uint256) {
        require(to != address(0) && value > 0, "bad card");
        cards.push(Card(to, value, block.timestamp + 730 days));
        _pull(token, value);
        return cards.length - 1;
    }

    function spend(uint256 id, uint256 amount, bytes32 order) external lock {
        _live(id).value -= amount;
        till += amount;
        emit Spent(id, order, amount);
    }

    function cashOut(uint256 id) external lock {
        Card storage c = _live(id);
        uint256 out = c.value * 9 / 10;
        till += c.value - out;
        c.value = 0;
        _push(token, msg.sender, out);
    }

    function expire(uint256 id) external lock {
        require(block.timestamp >= cards[id].expiry, "still valid");
        till += cards[id].value;
        cards[id].value = 0;
    }

    function emptyTill() external lock {
        require(msg.sender == shop, "not shop");
        uint256 amount = till;
        till = 0;
        _push(token, shop, amount);
    }

    function _live(uint256 id) private view returns (Card storage c) {
        c = cards[id];
        require(msg.sender == c.holder && block.timestamp < c.expiry, "not your live card");
    }

    // Only plain, non-rebasing tokens are supported; short deliveries are rejected.
    function _pull(IERC20 t, uint256 amount) private {
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "short delivery");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
