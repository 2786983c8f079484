// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

/// @notice Physically settled European calls.
contract CoveredCalls {
    using SafeTransfer for IERC20;

    struct Option {
        address writer;
        address holder;
        uint256 amount;
        uint256 strikeCost;
        uint256 premium;
        uint256 expiry;
    }

    uint256 public constant EXERCISE_WINDOW = 1 days;
    IERC20 public immutable underlying;
    IERC20 public immutable cash;
    uint256 public optionCount;
    mapping(uint256 => Option) public options;
    mapping(address => uint256) public proceeds;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 underlying_, IERC20 cash_) {
        underlying = underlying_;
        cash = cash_;
    }

    function write(uint256 amount, uint256 strikeCost, uint256 premium, uint256 expiry)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(amount > 0 && strikeCost > 0, "input");
        require(expiry > block.timestamp && expiry <= block.timestamp + 365 days, "expiry");
        id = ++optionCount;
        options[id] = Option(msg.sender, address(0), amount, strikeCost, premium, expiry);
        underlying.safeTransferFrom(msg.sender, address(this), amount);
    }

    function buy(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(o.holder == address(0) && block.timestamp < o.expiry, "not for sale");
        o.holder = msg.sender;
        proceeds[o.writer] += o.premium;
        cash.safeTransferFrom(msg.sender, address(this), o.premium);
    }

    function transferOption(uint256 id, address to) external nonReentrant {
        require(options[id].holder == msg.sender && to != address(0), "not allowed");
        options[id].holder = to;
    }

    function exercise(uint256 id) external nonReentrant {
        Option memory o = options[id];
        require(o.holder == msg.sender, "not holder");
        require(block.timestamp >= o.expiry && block.timestamp < o.expiry + EXERCISE_WINDOW, "window");
        delete options[id];
        proceeds[o.writer] += o.strikeCost;
        cash.safeTransferFrom(msg.sender, address(this), o.strikeCost);
        underlying.safeTransfer(msg.sender, o.amount);
    }

    function reclaim(uint256 id) external nonReentrant {
        Option memory o = options[id];
        require(o.writer == msg.sender, "not writer");
        require(o.holder == address(0) || block.timestamp >= o.expiry + EXERCISE_WINDOW, "active");
        delete options[id];
        underlying.safeTransfer(msg.sender, o.amount);
    }

    function collect(address to) external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        cash.safeTransfer(to, amount);
    }
}
