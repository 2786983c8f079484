// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Protocol fee jar. Ether fees pile up; any outsider may take the whole jar by burning a fixed
// number of governance tokens, and gains whenever the jar is worth more than the burn.
contract FeeJarBurnToClaim {
    address public constant BURN = 0x000000000000000000000000000000000000dEaD;
    IERC20 public immutable token;
    uint256 public immutable burnAmount;
    uint256 public round;

    event FeeReceived(address indexed from, uint256 amount);
    event Emptied(uint256 indexed round, address indexed by, uint256 amount);

    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, uint256 burnAmount_) {
        require(burnAmount_ > 0, "free jar");
        token = token_;
        burnAmount = burnAmount_;
    }

    receive() external payable {
        emit FeeReceived(msg.sender, msg.value);
    }

    function empty(uint256 expectedRound, uint256 minOut, address payable to) external nonReentrant {
        require(expectedRound == round && to != address(0), "stale or bad call");
        uint256 amount = address(this).balance;
        require(amount > 0 && amount >= minOut, "jar too small");
        emit Emptied(round++, msg.sender, amount);
        _pull(token, burnAmount);
        _push(token, BURN, burnAmount);
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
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
