// SPDX-License-Identifier: MIT
// Nightly cabin bookings. Cancelling returns 90% with 14 days' notice, 50% with 3 days', else nothing.
// The host keeps the rest by design; a host who cancels refunds in full.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract CabinCancellationLadder {
    IERC20 public immutable token;
    address public immutable host;
    uint256 public immutable rate;
    mapping(uint256 => address) public guestOf;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t, uint256 r) {
        require(r > 0, "zero rate");
        token = t; host = msg.sender; rate = r;
    }

    function book(uint256 night) external lock {
        uint256 today = block.timestamp / 1 days;
        require(night > today && night <= today + 90 && guestOf[night] == address(0), "unavailable");
        guestOf[night] = msg.sender;
        _pull(token, rate);
    }

    function cancel(uint256 night, uint256 minRefund) external lock {
        uint256 today = block.timestamp / 1 days;
        require(guestOf[night] == msg.sender && night > today, "cannot cancel");
        uint256 refund = night - today >= 14 ? rate * 9 / 10 : night - today >= 3 ? rate / 2 : 0;
        require(refund >= minRefund, "refund too low");
        delete guestOf[night];
        credit[msg.sender] += refund;
        credit[host] += rate - refund;
    }

    function release(uint256 night, bool refundGuest) external lock {
        address guest = guestOf[night];
        require(msg.sender == host && guest != address(0), "cannot release");
        require(refundGuest || block.timestamp / 1 days > night, "stay not over");
        delete guestOf[night];
        credit[refundGuest ? guest : host] += rate;
    }

    function collect() external lock {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _push(token, msg.sender, amount);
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
