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

interface IRateProvider {
    /// @notice Assets per wrapped share, 18 decimals. Never decreases.
    function exchangeRate() external view returns (uint256);
}

contract YieldSplitter {
    using SafeERC20 for IERC20;

    IERC20 public immutable wrapped;
    IRateProvider public immutable provider;
    uint256 public immutable maturity;
    uint256 public immutable startIndex;
    uint256 public finalIndex;

    mapping(address => uint256) public principalOf;
    mapping(address => uint256) public yieldOf;
    mapping(address => uint256) public userIndex;
    mapping(address => uint256) public accrued;

    event Split(address indexed account, uint256 shares, uint256 notional);
    event Claimed(address indexed account, uint256 shares);

    constructor(IERC20 wrapped_, IRateProvider provider_, uint256 maturity_) {
        require(maturity_ > block.timestamp, "bad maturity");
        wrapped = wrapped_;
        provider = provider_;
        maturity = maturity_;
        startIndex = provider_.exchangeRate();
    }

    /// @dev The first interaction after maturity fixes the settlement index.
    function currentIndex() public returns (uint256 index) {
        if (finalIndex != 0) return finalIndex;
        index = provider.exchangeRate();
        if (block.timestamp >= maturity) finalIndex = index;
    }

    function split(uint256 shares) external returns (uint256 notional) {
        require(block.timestamp < maturity, "matured");
        notional = shares * _checkpoint(msg.sender) / 1e18;
        require(notional > 0, "zero amount");
        principalOf[msg.sender] += notional;
        yieldOf[msg.sender] += notional;
        wrapped.safeTransferFrom(msg.sender, address(this), shares);
        emit Split(msg.sender, shares, notional);
    }

    function combine(uint256 notional) external {
        uint256 index = _checkpoint(msg.sender);
        principalOf[msg.sender] -= notional;
        yieldOf[msg.sender] -= notional;
        wrapped.safeTransfer(msg.sender, notional * 1e18 / index);
    }

    function redeem(uint256 notional) external {
        require(block.timestamp >= maturity, "not matured");
        principalOf[msg.sender] -= notional;
        wrapped.safeTransfer(msg.sender, notional * 1e18 / currentIndex());
    }

    function claimYield() external returns (uint256 shares) {
        _checkpoint(msg.sender);
        shares = accrued[msg.sender];
        accrued[msg.sender] = 0;
        wrapped.safeTransfer(msg.sender, shares);
        emit Claimed(msg.sender, shares);
    }

    function transferPrincipal(address to, uint256 amount) external {
        require(to != address(0), "zero address");
        principalOf[msg.sender] -= amount;
        principalOf[to] += amount;
    }

    function transferYield(address to, uint256 amount) external {
        require(to != address(0), "zero address");
        _checkpoint(msg.sender);
        _checkpoint(to);
        yieldOf[msg.sender] -= amount;
        yieldOf[to] += amount;
    }

    function _checkpoint(address account) internal returns (uint256 index) {
        index = currentIndex();
        uint256 last = userIndex[account];
        if (last == 0) last = startIndex;
        if (index > last) {
            accrued[account] += yieldOf[account] * (index - last) * 1e18 / (index * last);
        }
        userIndex[account] = index;
    }
}
