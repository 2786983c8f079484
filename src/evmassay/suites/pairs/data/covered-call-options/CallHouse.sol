// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 held = token.balanceOf(address(this));
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length != 0 : abi.decode(ret, (bool))), "token call");
    }
}

/// @notice Physically settled European calls. One contract covers `UNIT` of the underlying.
contract CallHouse {
    using SafeToken for IERC20;

    struct Series { uint256 strike; uint256 expiry; uint256 written; uint256 exercised; }

    uint256 public constant UNIT = 1e16;
    uint256 public constant WINDOW = 1 days;
    IERC20 public immutable underlying;
    IERC20 public immutable cash;
    uint256 public seriesCount;
    mapping(uint256 => Series) public series;
    mapping(uint256 => mapping(address => uint256)) public longs;
    mapping(uint256 => mapping(address => uint256)) public shorts;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 underlying_, IERC20 cash_) {
        require(underlying_ != cash_, "same token");
        underlying = underlying_;
        cash = cash_;
    }

    function list(uint256 strike, uint256 expiry) external returns (uint256 id) {
        require(strike != 0 && strike <= type(uint96).max, "strike");
        require(expiry > block.timestamp && expiry <= block.timestamp + 730 days, "expiry");
        id = ++seriesCount;
        series[id] = Series(strike, expiry, 0, 0);
    }

    function write(uint256 id, uint256 count) external nonReentrant {
        Series storage s = series[id];
        require(block.timestamp < s.expiry, "expired");
        underlying.pull(msg.sender, count * UNIT);
        s.written += count;
        longs[id][msg.sender] += count;
        shorts[id][msg.sender] += count;
    }

    function unwind(uint256 id, uint256 count) external nonReentrant {
        Series storage s = series[id];
        require(block.timestamp < s.expiry, "expired");
        longs[id][msg.sender] -= count;
        shorts[id][msg.sender] -= count;
        s.written -= count;
        underlying.push(msg.sender, count * UNIT);
    }

    function transferLong(uint256 id, address to, uint256 count) external nonReentrant {
        require(to != address(0), "recipient");
        longs[id][msg.sender] -= count;
        longs[id][to] += count;
    }

    function exercise(uint256 id, uint256 count) external nonReentrant {
        Series storage s = series[id];
        require(block.timestamp >= s.expiry && block.timestamp <= s.expiry + WINDOW, "outside window");
        longs[id][msg.sender] -= count;
        s.exercised += count;
        cash.pull(msg.sender, count * s.strike);
        underlying.push(msg.sender, count * UNIT);
    }

    function settle(uint256 id, address to) external nonReentrant {
        Series memory s = series[id];
        require(block.timestamp >= s.expiry + WINDOW, "too early");
        uint256 count = shorts[id][msg.sender];
        require(count != 0, "no position");
        shorts[id][msg.sender] = 0;
        underlying.push(to, (s.written - s.exercised) * UNIT * count / s.written);
        cash.push(to, s.exercised * s.strike * count / s.written);
    }
}
