// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Physically settled American covered calls on WETH (18 decimals), struck in USDC (6 decimals).
contract CoveredCalls {
    using SafeERC20 for IERC20;

    struct Option {
        address writer;
        address holder;
        uint256 size; // underlying still in escrow
        uint256 strike; // quote units per 1e18 of underlying
        uint256 premium; // quote units for the whole option
        uint256 expiry;
    }

    IERC20 public immutable underlying;
    IERC20 public immutable quote;
    uint256 public optionCount;
    mapping(uint256 => Option) public options;
    mapping(address => uint256) public proceeds;

    event Written(uint256 indexed id, address indexed writer, uint256 size, uint256 strike, uint256 expiry);
    event HolderChanged(uint256 indexed id, address indexed holder);
    event Exercised(uint256 indexed id, uint256 amount, uint256 cost);
    event Reclaimed(uint256 indexed id, uint256 amount);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    constructor(IERC20 underlying_, IERC20 quote_) {
        underlying = underlying_;
        quote = quote_;
    }

    function write(uint256 size, uint256 strike, uint256 premium, uint256 expiry)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(size > 0 && strike > 0 && strike <= type(uint96).max, "bad terms");
        require(expiry > block.timestamp && expiry <= block.timestamp + 365 days, "bad expiry");
        id = ++optionCount;
        options[id] = Option(msg.sender, address(0), size, strike, premium, expiry);
        underlying.pull(msg.sender, size);
        emit Written(id, msg.sender, size, strike, expiry);
    }

    function buy(uint256 id, uint256 deadline) external nonReentrant {
        Option storage o = options[id];
        require(o.holder == address(0) && o.size > 0, "not for sale");
        require(block.timestamp < o.expiry && block.timestamp <= deadline, "expired");
        o.holder = msg.sender;
        proceeds[o.writer] += o.premium;
        quote.pull(msg.sender, o.premium);
        emit HolderChanged(id, msg.sender);
    }

    function transferOption(uint256 id, address to) external nonReentrant {
        require(msg.sender == options[id].holder, "not holder");
        require(to != address(0), "zero address");
        options[id].holder = to;
        emit HolderChanged(id, to);
    }

    function exercise(uint256 id, uint256 amount) external nonReentrant {
        Option storage o = options[id];
        require(msg.sender == o.holder, "not holder");
        require(block.timestamp < o.expiry, "expired");
        require(amount > 0 && amount <= o.size, "bad amount");
        uint256 cost = exerciseCost(id, amount);
        o.size -= amount;
        proceeds[o.writer] += cost;
        quote.pull(msg.sender, cost);
        underlying.safeTransfer(msg.sender, amount);
        emit Exercised(id, amount, cost);
    }

    /// @notice Returns the collateral of an unsold or expired option.
    function reclaim(uint256 id) external nonReentrant {
        Option storage o = options[id];
        require(msg.sender == o.writer, "not writer");
        require(o.holder == address(0) || block.timestamp >= o.expiry, "option live");
        uint256 amount = o.size;
        o.size = 0;
        underlying.safeTransfer(msg.sender, amount);
        emit Reclaimed(id, amount);
    }

    function withdrawProceeds(address to) external nonReentrant {
        require(to != address(0), "zero address");
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        quote.safeTransfer(to, amount);
    }

    function exerciseCost(uint256 id, uint256 amount) public view returns (uint256) {
        return (amount * options[id].strike + 1e18 - 1) / 1e18;
    }
}
