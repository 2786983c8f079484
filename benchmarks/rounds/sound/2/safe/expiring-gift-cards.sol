// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Gift cards. The buyer gives value to a holder, who may spend it at the shop for two years.
// What is left then is forfeited on purpose: 1% to whoever closes the card, the rest to a food bank.
contract ExpiringGiftCards {
    struct Card { address holder; uint256 value; uint256 expires; }

    IERC20 public immutable token;
    address public immutable shop;
    address public immutable foodBank;
    Card[] public cards;
    mapping(address => uint256) public credit;

    event Spent(uint256 indexed id, uint256 amount, bytes32 orderRef);

    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, address foodBank_) {
        require(foodBank_ != address(0), "no food bank");
        token = token_;
        shop = msg.sender;
        foodBank = foodBank_;
    }

    function gift(address holder, uint256 value) external nonReentrant returns (uint256 id) {
        require(holder != address(0) && value > 0, "bad card");
        id = cards.length;
        cards.push(Card(holder, value, block.timestamp + 730 days));
        _pull(token, value);
    }

    function spend(uint256 id, uint256 amount, bytes32 orderRef) external nonReentrant {
        Card storage c = cards[id];
        require(msg.sender == c.holder && block.timestamp < c.expires, "cannot spend");
        require(amount > 0 && amount <= c.value, "bad amount");
        c.value -= amount;
        credit[shop] += amount;
        emit Spent(id, amount, orderRef);
    }

    function closeExpired(uint256 id) external nonReentrant {
        Card storage c = cards[id];
        uint256 left = c.value;
        require(block.timestamp >= c.expires && left > 0, "not closable");
        c.value = 0;
        credit[msg.sender] += left / 100;
        credit[foodBank] += left - left / 100;
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _push(token, msg.sender, amount);
    }

    function _pull(IERC20 t, uint256 amount) private {
        if (amount == 0) return;
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
