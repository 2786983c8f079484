// SPDX-License-Identifier: MIT
// Members pay one equal stake and must sign in during each of five years.
// Those who miss a year forfeit all to the members who lasted longest, by design.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract FiveYearTontine {
    uint256 public constant YEARS = 5;
    IERC20 public immutable token;
    uint256 public immutable stake;
    uint256 public immutable start;
    uint256 public pot;
    uint256 public furthest = 1;
    mapping(address => uint256) public level;
    mapping(uint256 => uint256) public reached;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t, uint256 s) {
        require(s > 0, "zero stake");
        token = t; stake = s; start = block.timestamp + 30 days;
    }

    function join() external lock {
        require(block.timestamp < start && level[msg.sender] == 0, "cannot join");
        level[msg.sender] = 1;
        reached[1]++;
        pot += stake;
        _pull(token, stake);
    }

    function signIn() external {
        require(block.timestamp >= start, "not started");
        uint256 year = (block.timestamp - start) / 365 days + 1;
        require(year <= YEARS && level[msg.sender] == year, "lapsed or already signed");
        level[msg.sender] = year + 1;
        reached[year + 1]++;
        furthest = year + 1;
    }

    function collect() external lock {
        require(block.timestamp >= start + YEARS * 365 days && level[msg.sender] == furthest, "not entitled");
        uint256 out = pot / reached[furthest];
        delete level[msg.sender];
        reached[furthest]--;
        pot -= out;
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
