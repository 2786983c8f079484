// SPDX-License-Identifier: MIT
// A fixed token lot is shared in proportion to the ether paid in, so later buyers dilute earlier ones
// by design. The cap bounds the worst price; under the floor everyone is refunded.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract ProRataBatchSale {
    IERC20 public immutable token;
    address public immutable issuer;
    uint256 public immutable floor;
    uint256 public immutable cap;
    uint256 public endsAt;
    uint256 public lot;
    uint256 public raised;
    uint256 public unclaimed;
    bool public issuerPaid;
    mapping(address => uint256) public paid;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t, uint256 f, uint256 c) {
        require(f > 0 && c >= f, "bad bounds");
        token = t; issuer = msg.sender; floor = f; cap = c;
    }

    function open(uint256 amount) external lock {
        require(msg.sender == issuer && endsAt == 0 && amount > 0, "cannot open");
        lot = amount;
        endsAt = block.timestamp + 5 days;
        _pull(token, amount);
    }

    function buy() external payable lock {
        require(block.timestamp < endsAt && msg.value > 0 && raised < cap, "closed");
        uint256 used = msg.value > cap - raised ? cap - raised : msg.value;
        raised += used; unclaimed += used;
        paid[msg.sender] += used;
        if (used < msg.value) _send(msg.sender, msg.value - used);
    }

    function claim(address to) external lock {
        uint256 mine = paid[msg.sender];
        require(block.timestamp >= endsAt && mine > 0 && to != address(0), "cannot claim");
        delete paid[msg.sender];
        if (raised < floor) return _send(to, mine);
        uint256 out = lot * mine / unclaimed;
        lot -= out; unclaimed -= mine;
        _push(token, to, out);
    }

    function finish(address to) external lock {
        require(msg.sender == issuer && endsAt != 0 && block.timestamp >= endsAt && !issuerPaid, "cannot finish");
        issuerPaid = true;
        if (raised < floor) _push(token, issuer, lot);
        else _send(to, raised);
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "zero recipient");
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
