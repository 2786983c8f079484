// SPDX-License-Identifier: MIT
// Protocol fees in ether pile up here. Anyone may take the whole jar by burning governance tokens
// at a price that falls each round. The searcher keeps any surplus, on purpose.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract FeeJarBurnRace {
    address private constant DEAD = address(0xdEaD);
    IERC20 public immutable gov;
    uint256 public immutable floor;
    uint256 public opening;
    uint256 public openedAt;
    uint256 public round;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 g, uint256 minBurn) {
        require(minBurn > 0, "zero floor");
        gov = g; floor = minBurn;
        opening = minBurn * 4;
        openedAt = block.timestamp;
    }

    receive() external payable {}

    function price() public view returns (uint256) {
        uint256 age = block.timestamp - openedAt;
        return age >= 7 days ? floor : opening - (opening - floor) * age / 7 days;
    }

    function takeJar(uint256 expectedRound, uint256 maxBurn, uint256 minEther, address to) external lock {
        uint256 burn = price();
        uint256 jar = address(this).balance;
        require(round == expectedRound && burn <= maxBurn, "price moved");
        require(jar > 0 && jar >= minEther, "jar too small");
        round++;
        opening = burn * 4;
        openedAt = block.timestamp;
        _pull(gov, burn);
        _push(gov, DEAD, burn);
        _send(to, jar);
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
