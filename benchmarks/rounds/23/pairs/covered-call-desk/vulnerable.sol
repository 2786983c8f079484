// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 before = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == before + amount, "inexact transfer");
    }

    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// The underlying has 18 decimals; strike and premium are quoted per whole unit.
contract CoveredCalls {
    using SafeToken for IERC20;

    struct Series {
        address writer;
        uint256 strike;
        uint256 premium;
        uint256 expiry;
        uint256 locked;
        uint256 unsold;
    }

    IERC20 public immutable underlying;
    IERC20 public immutable quote;
    uint256 public seriesCount;
    mapping(uint256 => Series) public series;
    mapping(uint256 => mapping(address => uint256)) public options;
    mapping(address => uint256) public proceeds;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 underlying_, IERC20 quote_) {
        underlying = underlying_;
        quote = quote_;
    }

    function write(uint256 amount, uint256 strike, uint256 premium, uint256 expiry)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(amount > 0 && strike > 0 && expiry > block.timestamp, "bad terms");
        underlying.pull(msg.sender, amount);
        id = ++seriesCount;
        series[id] = Series(msg.sender, strike, premium, expiry, amount, amount);
    }

    function buy(uint256 id, uint256 amount) external nonReentrant {
        Series storage s = series[id];
        require(block.timestamp < s.expiry, "expired");
        s.unsold -= amount;
        options[id][msg.sender] += amount;
        _charge(s.writer, amount, s.premium);
    }

    function exercise(uint256 id, uint256 amount) external nonReentrant {
        Series storage s = series[id];
        require(block.timestamp < s.expiry, "expired");
        options[id][msg.sender] -= amount;
        _charge(s.writer, amount, s.strike);
        underlying.push(msg.sender, amount);
    }

    function reduce(uint256 id, uint256 amount) external nonReentrant {
        Series storage s = series[id];
        require(s.writer == msg.sender, "not writer");
        s.unsold -= amount;
        s.locked -= amount;
        underlying.push(msg.sender, amount);
    }

    function reclaim(uint256 id) external nonReentrant {
        Series memory s = series[id];
        require(s.writer == msg.sender && block.timestamp >= s.expiry, "not allowed");
        delete series[id];
        underlying.push(msg.sender, s.locked);
    }

    function collect() external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        quote.push(msg.sender, amount);
    }

    function _charge(address writer, uint256 amount, uint256 unitPrice) private {
        uint256 cost = (amount * unitPrice + 1e18 - 1) / 1e18;
        proceeds[writer] += cost;
        quote.pull(msg.sender, cost);
    }
}
