// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @title Physically settled American covered calls
contract CoveredCalls is ReentrancyGuard {
    using SafeERC20 for IERC20;

    /// @dev Strike and premium are in quote units per whole underlying token.
    struct Series {
        address writer;
        IERC20 underlying;
        uint256 unit;
        uint256 strike;
        uint256 premium;
        uint256 expiry;
        uint256 unsold;
        uint256 open;
    }

    IERC20 public immutable quote;
    uint256 public seriesCount;
    mapping(IERC20 => bool) public listed;
    mapping(uint256 => Series) public series;
    mapping(uint256 => mapping(address => uint256)) public optionsOf;
    mapping(address => uint256) public proceeds;

    event Written(uint256 indexed id, address indexed writer, uint256 amount);
    event Exercised(uint256 indexed id, address indexed holder, uint256 amount);

    constructor(IERC20 quote_, IERC20[] memory underlyings) {
        quote = quote_;
        for (uint256 i; i < underlyings.length; ++i) {
            listed[underlyings[i]] = true;
        }
    }

    function write(IERC20 underlying, uint256 amount, uint256 strike, uint256 premium, uint256 expiry)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(listed[underlying], "not listed");
        require(amount > 0 && strike > 0 && expiry > block.timestamp, "bad terms");
        id = ++seriesCount;
        series[id] = Series(msg.sender, underlying, 10 ** underlying.decimals(), strike, premium, expiry, amount, 0);
        underlying.safeTransferFrom(msg.sender, address(this), amount);
        emit Written(id, msg.sender, amount);
    }

    function reprice(uint256 id, uint256 premium) external {
        require(msg.sender == series[id].writer, "not writer");
        series[id].premium = premium;
    }

    function buy(uint256 id, uint256 amount, uint256 maxCost) external nonReentrant {
        Series storage s = series[id];
        require(block.timestamp < s.expiry, "expired");
        uint256 cost = _mulDivUp(amount, s.premium, s.unit);
        require(cost <= maxCost, "slippage");
        s.unsold -= amount;
        s.open += amount;
        optionsOf[id][msg.sender] += amount;
        proceeds[s.writer] += cost;
        quote.safeTransferFrom(msg.sender, address(this), cost);
    }

    function transferOptions(uint256 id, address to, uint256 amount) external {
        require(to != address(0), "zero address");
        optionsOf[id][msg.sender] -= amount;
        optionsOf[id][to] += amount;
    }

    function exercise(uint256 id, uint256 amount) external nonReentrant {
        Series storage s = series[id];
        require(block.timestamp < s.expiry, "expired");
        uint256 cost = _mulDivUp(amount, s.strike, 1e18);
        optionsOf[id][msg.sender] -= amount;
        s.open -= amount;
        proceeds[s.writer] += cost;
        quote.safeTransferFrom(msg.sender, address(this), cost);
        s.underlying.safeTransfer(msg.sender, amount);
        emit Exercised(id, msg.sender, amount);
    }

    function reclaim(uint256 id) external nonReentrant {
        Series storage s = series[id];
        require(msg.sender == s.writer, "not writer");
        uint256 amount = s.unsold;
        s.unsold = 0;
        if (block.timestamp >= s.expiry) {
            amount += s.open;
            s.open = 0;
        }
        s.underlying.safeTransfer(msg.sender, amount);
    }

    function collect() external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        quote.safeTransfer(msg.sender, amount);
    }

    function _mulDivUp(uint256 a, uint256 b, uint256 d) private pure returns (uint256) {
        return (a * b + d - 1) / d;
    }
}
