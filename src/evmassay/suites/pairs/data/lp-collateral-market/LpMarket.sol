// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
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

interface IAggregator {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

interface IPair {
    function getReserves() external view returns (uint112, uint112, uint32);
    function totalSupply() external view returns (uint256);
}

library Math {
    function min(uint256 a, uint256 b) internal pure returns (uint256) {
        return a < b ? a : b;
    }

    function sqrt(uint256 x) internal pure returns (uint256 y) {
        y = x;
        uint256 z = (x + 1) / 2;
        while (z < y) {
            y = z;
            z = (x / z + z) / 2;
        }
    }
}

/// @notice Lends a dollar token against V2 LP shares. All tokens use 18 decimals and feeds use 8.
contract LpMarket {
    using SafeERC20 for IERC20;

    uint256 public constant BORROW_BPS = 6_500;
    uint256 public constant LIQUIDATION_BPS = 8_000;
    uint256 public constant BONUS_BPS = 500;

    IERC20 public immutable lp;
    IERC20 public immutable dollar;
    IAggregator public immutable feed0;
    IAggregator public immutable feed1;
    address public immutable treasury;

    mapping(address => uint256) public collateralOf;
    mapping(address => uint256) public debtOf;

    constructor(IERC20 lp_, IERC20 dollar_, IAggregator feed0_, IAggregator feed1_, address treasury_) {
        lp = lp_;
        dollar = dollar_;
        feed0 = feed0_;
        feed1 = feed1_;
        treasury = treasury_;
    }

    function deposit(uint256 amount) external {
        lp.safeTransferFrom(msg.sender, address(this), amount);
        collateralOf[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        collateralOf[msg.sender] -= amount;
        require(_within(msg.sender, BORROW_BPS), "over limit");
        lp.safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external {
        debtOf[msg.sender] += amount;
        require(_within(msg.sender, BORROW_BPS), "over limit");
        dollar.safeTransfer(msg.sender, amount);
    }

    function repay(uint256 amount) external {
        dollar.safeTransferFrom(msg.sender, address(this), amount);
        debtOf[msg.sender] -= amount;
    }

    function liquidate(address account, uint256 amount, uint256 minSeized) external {
        require(!_within(account, LIQUIDATION_BPS), "healthy");
        uint256 seized = amount * (10_000 + BONUS_BPS) * 1e14 / sharePrice();
        seized = Math.min(seized, collateralOf[account]);
        require(seized >= minSeized, "slippage");
        debtOf[account] -= amount;
        collateralOf[account] -= seized;
        dollar.safeTransferFrom(msg.sender, address(this), amount);
        lp.safeTransfer(msg.sender, seized);
    }

    function defund(uint256 amount) external {
        require(msg.sender == treasury, "not treasury");
        dollar.safeTransfer(treasury, amount);
    }

    function sharePrice() public view returns (uint256) {
        (uint112 r0, uint112 r1,) = IPair(address(lp)).getReserves();
        uint256 value0 = uint256(r0) * _read(feed0) / 1e8;
        uint256 value1 = uint256(r1) * _read(feed1) / 1e8;
        uint256 poolValue = value0 + value1;
        return poolValue * 1e18 / IPair(address(lp)).totalSupply();
    }

    function _within(address account, uint256 bps) private view returns (bool) {
        uint256 debt = debtOf[account];
        return debt == 0 || debt * 10_000 <= collateralOf[account] * sharePrice() / 1e18 * bps;
    }

    function _read(IAggregator feed) private view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "bad price");
        return uint256(answer);
    }
}
