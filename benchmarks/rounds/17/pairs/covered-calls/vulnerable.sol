// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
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

interface IERC20Metadata {
    function decimals() external view returns (uint8);
}

/// Physically settled American calls. Strikes are quote units per whole underlying token.
contract CallDesk is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Option {
        address writer;
        address holder;
        IERC20 underlying;
        uint256 amount;
        uint256 strike;
        uint256 premium;
        uint256 expiry;
    }

    IERC20 public immutable quote;
    address public immutable admin;
    uint256 public optionCount;
    mapping(IERC20 => uint256) public unit;
    mapping(uint256 => Option) public options;
    mapping(address => uint256) public proceeds;

    event Written(uint256 indexed id, address indexed writer, uint256 notional);
    event Exercised(uint256 indexed id, uint256 cost);

    constructor(IERC20 quote_) {
        quote = quote_;
        admin = msg.sender;
    }

    function list(IERC20 underlying) external {
        require(msg.sender == admin, "not admin");
        uint8 decimals = IERC20Metadata(address(underlying)).decimals();
        require(decimals >= 6 && decimals <= 18, "decimals");
        unit[underlying] = 10 ** decimals;
    }

    function write(IERC20 underlying, uint256 amount, uint256 strike, uint256 premium, uint256 expiry)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(unit[underlying] != 0, "not listed");
        require(expiry > block.timestamp && expiry <= block.timestamp + 365 days, "expiry");
        uint256 notional = (amount * strike) / unit[underlying];
        require(notional > 0, "too small");
        id = ++optionCount;
        options[id] = Option(msg.sender, address(0), underlying, amount, strike, premium, expiry);
        underlying.safeTransferFrom(msg.sender, address(this), amount);
        emit Written(id, msg.sender, notional);
    }

    function buy(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(o.holder == address(0) && block.timestamp < o.expiry, "unavailable");
        o.holder = msg.sender;
        proceeds[o.writer] += o.premium;
        quote.safeTransferFrom(msg.sender, address(this), o.premium);
    }

    function assign(uint256 id, address to) external {
        require(options[id].holder == msg.sender && to != address(0), "not allowed");
        options[id].holder = to;
    }

    function exercise(uint256 id) external nonReentrant {
        Option memory o = options[id];
        require(o.holder == msg.sender, "not holder");
        require(block.timestamp < o.expiry, "expired");
        delete options[id];
        uint256 cost = _ceilDiv(o.amount * o.strike, 1e18);
        proceeds[o.writer] += cost;
        quote.safeTransferFrom(msg.sender, address(this), cost);
        o.underlying.safeTransfer(msg.sender, o.amount);
        emit Exercised(id, cost);
    }

    function reclaim(uint256 id) external nonReentrant {
        Option memory o = options[id];
        require(o.writer == msg.sender, "not writer");
        require(o.holder == address(0) || block.timestamp >= o.expiry, "live");
        delete options[id];
        o.underlying.safeTransfer(msg.sender, o.amount);
    }

    function collect(address to) external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        quote.safeTransfer(to, amount);
    }

    function _ceilDiv(uint256 a, uint256 b) private pure returns (uint256) {
        return (a + b - 1) / b;
    }
}
