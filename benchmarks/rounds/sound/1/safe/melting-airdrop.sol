// SPDX-License-Identifier: MIT
// A funded airdrop to named recipients. Allocations are whole for 30 days, then melt to zero over 60.
// Recipients gain tokens for nothing; slow ones lose the melted part to the treasury.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract MeltingAirdrop {
    IERC20 public immutable token;
    address public immutable treasury;
    uint256 public immutable start;
    uint256 public outstanding;
    uint256 public melted;
    mapping(address => uint256) public allocation;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t) {
        token = t; treasury = msg.sender; start = block.timestamp;
    }

    function allocate(address to, uint256 amount) external lock {
        require(msg.sender == treasury && block.timestamp < start + 14 days && to != address(0), "cannot allocate");
        allocation[to] += amount;
        outstanding += amount;
        _pull(token, amount);
    }

    function claim(uint256 minOut) external lock {
        uint256 full = allocation[msg.sender];
        uint256 age = block.timestamp - start;
        require(full > 0 && age < 90 days, "nothing to claim");
        uint256 out = age <= 30 days ? full : full * (90 days - age) / 60 days;
        require(out >= minOut, "melted too far");
        delete allocation[msg.sender];
        outstanding -= full;
        melted += full - out;
        _push(token, msg.sender, out);
    }

    function sweep() external lock {
        uint256 amount = melted;
        melted = 0;
        if (block.timestamp >= start + 90 days) {
            amount += outstanding;
            outstanding = 0;
        }
        _push(token, treasury, amount);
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
