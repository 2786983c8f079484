// SPDX-License-Identifier: MIT
// One savings cohort. Leaving before maturity costs 8%, shared among those who stay.
// Quitters lose and patient savers gain on purpose; the last saver left pays no penalty.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract PatientSaversClub {
    IERC20 public immutable token;
    uint256 public immutable joinEnd;
    uint256 public immutable maturity;
    uint256 public total;
    uint256 public bonus;
    mapping(address => uint256) public saved;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t) {
        token = t;
        joinEnd = block.timestamp + 7 days;
        maturity = block.timestamp + 365 days;
    }

    function save(uint256 amount) external lock {
        require(block.timestamp < joinEnd && amount > 0, "cannot join");
        saved[msg.sender] += amount;
        total += amount;
        _pull(token, amount);
    }

    function exit(uint256 minOut) external lock {
        uint256 mine = saved[msg.sender];
        require(mine > 0, "nothing saved");
        uint256 out = mine;
        if (block.timestamp >= maturity || mine == total) {
            uint256 share = bonus * mine / total;
            bonus -= share;
            out += share;
        } else if (block.timestamp >= joinEnd) {
            out = mine * 92 / 100;
            bonus += mine - out;
        }
        require(out >= minOut, "below minimum");
        delete saved[msg.sender];
        total -= mine;
        _push(token, msg.sender, out);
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
