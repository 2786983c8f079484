// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

interface IStable {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

interface IPrices {
    /// @dev Dollar value (18 decimals) of 1e18 base units; reverts when stale.
    function price(IERC20 asset) external view returns (uint256);
}

contract MultiCollateralMint {
    IStable public immutable stable;
    IPrices public immutable prices;
    mapping(IERC20 => uint256) public factorBps;
    mapping(address => IERC20[]) public assetsOf;
    mapping(address => mapping(IERC20 => uint256)) public deposits;
    mapping(address => uint256) public debt;

    constructor(IStable stable_, IPrices prices_, IERC20[] memory assets, uint256[] memory factors) {
        require(assets.length == factors.length, "length");
        stable = stable_;
        prices = prices_;
        for (uint256 i; i < assets.length; ++i) {
            require(factors[i] <= 8000, "factor");
            factorBps[assets[i]] = factors[i];
        }
    }

    function deposit(IERC20 asset, uint256 amount) external {
        require(factorBps[asset] > 0, "unsupported");
        if (deposits[msg.sender][asset] == 0) {
            require(assetsOf[msg.sender].length < 8, "too many");
            assetsOf[msg.sender].push(asset);
        }
        deposits[msg.sender][asset] += amount;
        asset.safeTransferFrom(msg.sender, address(this), amount);
    }

    function withdraw(IERC20 asset, uint256 amount) external {
        _reduce(msg.sender, asset, amount);
        require(debt[msg.sender] == 0 || debt[msg.sender] <= capacity(msg.sender), "unhealthy");
        asset.safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= capacity(msg.sender), "unhealthy");
        stable.mint(msg.sender, amount);
    }

    function repay(uint256 amount) external {
        debt[msg.sender] -= amount;
        stable.burn(msg.sender, amount);
    }

    function liquidate(address user, IERC20 asset, uint256 amount, uint256 minSeized) external {
        require(debt[user] * 100 > capacity(user) * 105, "healthy");
        uint256 seized = amount * 1.05e18 / prices.price(asset);
        require(seized >= minSeized, "slippage");
        debt[user] -= amount;
        _reduce(user, asset, seized);
        stable.burn(msg.sender, amount);
        asset.safeTransfer(msg.sender, seized);
    }

    function capacity(address user) public view returns (uint256 total) {
        IERC20[] storage list = assetsOf[user];
        for (uint256 i; i < list.length; ++i) {
            total += deposits[user][list[i]] * prices.price(list[i]) * factorBps[list[i]] / 1e22;
        }
    }

    function _reduce(address user, IERC20 asset, uint256 amount) private {
        deposits[user][asset] -= amount;
        if (deposits[user][asset] > 0) return;
        IERC20[] storage list = assetsOf[user];
        for (uint256 i; i < list.length; ++i) {
            if (list[i] != asset) continue;
            list[i] = list[list.length - 1];
            list.pop();
            return;
        }
    }
}
