// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

/// @notice Stakers earn the fees trickled to this contract and cover shortfalls of up to 30% at a time.
contract Backstop is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Exit {
        uint256 shares;
        uint256 opensAt;
    }

    uint256 public constant COOLDOWN = 20 days;
    uint256 public constant EXIT_WINDOW = 1 days;
    uint256 public constant MAX_COVER_BPS = 3000;
    IERC20 public immutable token;
    address public immutable riskCouncil;

    uint256 public totalShares;
    uint256 public lastCoverAt;
    mapping(address => uint256) public sharesOf;
    mapping(address => Exit) public exits;

    event Staked(address indexed account, uint256 amount, uint256 shares);
    event Left(address indexed account, uint256 amount, uint256 shares);
    event Covered(address indexed market, uint256 amount);

    constructor(IERC20 token_, address riskCouncil_) {
        token = token_;
        riskCouncil = riskCouncil_;
    }

    function backing() public view returns (uint256) {
        return token.balanceOf(address(this));
    }

    function stake(uint256 amount) external nonReentrant returns (uint256 shares) {
        require(amount > 0, "zero");
        shares = _toShares(amount);
        sharesOf[msg.sender] += shares;
        totalShares += shares;
        token.safeTransferFrom(msg.sender, address(this), amount);
        emit Staked(msg.sender, amount, shares);
    }

    function startCooldown(uint256 shares) external {
        require(shares > 0 && shares <= sharesOf[msg.sender], "shares");
        exits[msg.sender] = Exit(shares, block.timestamp + COOLDOWN);
    }

    function leave(uint256 minAmount) external nonReentrant returns (uint256 amount) {
        Exit memory e = exits[msg.sender];
        require(block.timestamp >= e.opensAt && block.timestamp <= e.opensAt + EXIT_WINDOW, "window");
        delete exits[msg.sender];
        amount = _toAssets(e.shares);
        require(amount >= minAmount, "slippage");
        sharesOf[msg.sender] -= e.shares;
        totalShares -= e.shares;
        token.safeTransfer(msg.sender, amount);
        emit Left(msg.sender, amount, e.shares);
    }

    function cover(address market, uint256 amount) external nonReentrant {
        require(msg.sender == riskCouncil, "council");
        require(block.timestamp >= lastCoverAt + 30 days, "too soon");
        require(amount * 10_000 <= backing() * MAX_COVER_BPS, "too much");
        lastCoverAt = block.timestamp;
        token.safeTransfer(market, amount);
        emit Covered(market, amount);
    }

    function _toShares(uint256 amount) internal view returns (uint256) {
        return totalShares == 0 ? amount : (amount * totalShares) / backing();
    }

    function _toAssets(uint256 shares) internal view returns (uint256) {
        return (shares * backing()) / totalShares;
    }
}
