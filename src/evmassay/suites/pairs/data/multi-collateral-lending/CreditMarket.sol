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
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

interface IPriceOracle {
    /// Value of `amount` of `asset` in debt-token units; reverts when the price is stale.
    function quote(address asset, uint256 amount) external view returns (uint256);
}

contract CreditMarket {
    using SafeERC20 for IERC20;

    IERC20 public immutable debtToken;
    IPriceOracle public immutable oracle;
    mapping(address => uint256) public ltvBps;
    mapping(address => uint256) public supplied;
    mapping(address => uint256) public debtOf;
    mapping(address => address[]) internal entered;
    mapping(address => mapping(address => bool)) public isEntered;
    mapping(address => mapping(address => uint256)) public collateral;

    constructor(IERC20 debt, IPriceOracle priceOracle, address[] memory assets, uint256[] memory ltvs) {
        debtToken = debt;
        oracle = priceOracle;
        for (uint256 i; i < assets.length; ++i) {
            require(ltvs[i] <= 8500, "ltv too high");
            ltvBps[assets[i]] = ltvs[i];
        }
    }

    function supply(uint256 amount) external {
        debtToken.safeTransferFrom(msg.sender, address(this), amount);
        supplied[msg.sender] += amount;
    }

    function redeem(uint256 amount) external {
        supplied[msg.sender] -= amount;
        debtToken.safeTransfer(msg.sender, amount);
    }

    function enterMarkets(address[] calldata assets) external {
        for (uint256 i; i < assets.length; ++i) {
            require(ltvBps[assets[i]] > 0, "not listed");
            isEntered[msg.sender][assets[i]] = true;
            entered[msg.sender].push(assets[i]);
        }
        require(entered[msg.sender].length <= 12, "too many markets");
    }

    function addCollateral(address asset, uint256 amount) external {
        require(isEntered[msg.sender][asset], "not entered");
        IERC20(asset).safeTransferFrom(msg.sender, address(this), amount);
        collateral[msg.sender][asset] += amount;
    }

    function removeCollateral(address asset, uint256 amount) external {
        collateral[msg.sender][asset] -= amount;
        require(debtOf[msg.sender] <= borrowLimit(msg.sender), "unhealthy");
        IERC20(asset).safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external {
        debtOf[msg.sender] += amount;
        require(debtOf[msg.sender] <= borrowLimit(msg.sender), "unhealthy");
        debtToken.safeTransfer(msg.sender, amount);
    }

    function repay(uint256 amount) external {
        debtToken.safeTransferFrom(msg.sender, address(this), amount);
        debtOf[msg.sender] -= amount;
    }

    function liquidate(address account, address asset, uint256 seize, uint256 maxPay) external {
        require(debtOf[account] > borrowLimit(account), "healthy");
        require(isEntered[account][asset], "not entered");
        uint256 pay = oracle.quote(asset, seize) * 95 / 100 + 1;
        require(pay <= maxPay, "slippage");
        debtOf[account] -= pay;
        collateral[account][asset] -= seize;
        debtToken.safeTransferFrom(msg.sender, address(this), pay);
        IERC20(asset).safeTransfer(msg.sender, seize);
    }

    function borrowLimit(address account) public view returns (uint256 limit) {
        address[] storage list = entered[account];
        for (uint256 i; i < list.length; ++i) {
            uint256 held = collateral[account][list[i]];
            if (held > 0) limit += oracle.quote(list[i], held) * ltvBps[list[i]] / 10_000;
        }
    }
}
