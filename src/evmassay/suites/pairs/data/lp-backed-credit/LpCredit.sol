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

interface IPair {
    function getReserves() external view returns (uint112, uint112, uint32);
    function totalSupply() external view returns (uint256);
    function token0() external view returns (address);
    function token1() external view returns (address);
}

interface IUsdOracle {
    /// @return 18-decimal dollar value. Reverts on stale data.
    function valueOf(address token, uint256 amount) external view returns (uint256);
}

interface IDollar {
    function mint(address to, uint256 amount) external;
    function burnFrom(address from, uint256 amount) external;
}

contract LpCredit is ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant BORROW_LTV = 60;
    uint256 public constant LIQUIDATION_LTV = 75;
    IPair public immutable pair;
    IUsdOracle public immutable oracle;
    IDollar public immutable dollar;

    mapping(address => uint256) public staked;
    mapping(address => uint256) public debt;

    constructor(IPair pair_, IUsdOracle oracle_, IDollar dollar_) {
        pair = pair_;
        oracle = oracle_;
        dollar = dollar_;
    }

    function deposit(uint256 amount) external nonReentrant {
        staked[msg.sender] += amount;
        IERC20(address(pair)).safeTransferFrom(msg.sender, address(this), amount);
    }

    function withdraw(uint256 amount) external nonReentrant {
        staked[msg.sender] -= amount;
        require(_within(msg.sender, BORROW_LTV), "ltv");
        IERC20(address(pair)).safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external nonReentrant {
        debt[msg.sender] += amount;
        require(_within(msg.sender, BORROW_LTV), "ltv");
        dollar.mint(msg.sender, amount);
    }

    function repay(uint256 amount) external nonReentrant {
        debt[msg.sender] -= amount;
        dollar.burnFrom(msg.sender, amount);
    }

    function liquidate(address user, uint256 amount, uint256 minSeized) external nonReentrant {
        require(!_within(user, LIQUIDATION_LTV), "healthy");
        if (amount > debt[user]) amount = debt[user];
        uint256 seized = (staked[user] * amount * 108) / (lpValue(staked[user]) * 100);
        if (seized > staked[user]) seized = staked[user];
        require(seized >= minSeized, "slippage");
        debt[user] -= amount;
        staked[user] -= seized;
        dollar.burnFrom(msg.sender, amount);
        IERC20(address(pair)).safeTransfer(msg.sender, seized);
    }

    function lpValue(uint256 amount) public view returns (uint256) {
        (uint112 r0, uint112 r1, ) = pair.getReserves();
        uint256 v0 = oracle.valueOf(pair.token0(), r0);
        uint256 v1 = oracle.valueOf(pair.token1(), r1);
        return ((v0 + v1) * amount) / pair.totalSupply();
    }

    function _within(address user, uint256 percent) internal view returns (bool) {
        return debt[user] == 0 || debt[user] * 100 <= lpValue(staked[user]) * percent;
    }
}
