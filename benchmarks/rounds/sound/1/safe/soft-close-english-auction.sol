// SPDX-License-Identifier: MIT
// English auction of an escrowed token lot for ether. Late bids extend the clock.
// By design the winner pays the whole bid, even above market value, and the seller gains it.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract SoftCloseEnglishAuction {
    IERC20 public immutable token;
    address public immutable seller;
    uint256 public lot;
    uint256 public endsAt;
    uint256 public topBid;
    uint256 public minBid;
    address public leader;
    bool public settled;
    bool public collected;
    mapping(address => uint256) public owed;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t) { token = t; seller = msg.sender; }

    function start(uint256 amount, uint256 reserve) external lock {
        require(msg.sender == seller && endsAt == 0 && amount > 0 && reserve > 0, "cannot start");
        lot = amount;
        minBid = reserve;
        leader = seller;
        endsAt = block.timestamp + 3 days;
        _pull(token, amount);
    }

    function bid() external payable lock {
        require(block.timestamp < endsAt && msg.value >= minBid, "bid refused");
        owed[leader] += topBid;
        leader = msg.sender;
        topBid = msg.value;
        minBid = msg.value + msg.value / 20 + 1;
        if (endsAt < block.timestamp + 15 minutes) endsAt = block.timestamp + 15 minutes;
    }

    function settle() external {
        require(endsAt != 0 && block.timestamp >= endsAt && !settled, "cannot settle");
        settled = true;
        owed[seller] += topBid;
    }

    function collect(address to) external lock {
        require(settled && !collected && msg.sender == leader && to != address(0), "cannot collect");
        collected = true;
        _push(token, to, lot);
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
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
