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

interface IStable {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

interface IValuer {
    /// 18-decimal USD value of an amount; reverts on stale prices.
    function valueOf(IERC20 asset, uint256 amount) external view returns (uint256);
}

/// Multi-collateral debt positions backing a USD stablecoin.
contract StableEngine is ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant MINT_RATIO = 170;
    uint256 public constant LIQUIDATION_RATIO = 140;
    uint256 public constant BONUS = 8;
    uint256 public constant MAX_ASSETS = 8;

    IStable public immutable stable;
    IValuer public immutable valuer;
    mapping(IERC20 => bool) public accepted;
    mapping(address => IERC20[]) public assetsOf;
    mapping(address => mapping(IERC20 => uint256)) public deposits;
    mapping(address => uint256) public debt;

    event Liquidated(address indexed account, IERC20 indexed asset, uint256 seized, uint256 repaid);

    constructor(IStable stable_, IValuer valuer_, IERC20[] memory assets) {
        stable = stable_;
        valuer = valuer_;
        for (uint256 i; i < assets.length; ++i) {
            accepted[assets[i]] = true;
        }
    }

    function collateralValue(address account) public view returns (uint256 value) {
        IERC20[] storage list = assetsOf[account];
        for (uint256 i; i < list.length; ++i) {
            value += valuer.valueOf(list[i], deposits[account][list[i]]);
        }
    }

    function deposit(IERC20 asset, uint256 amount) external nonReentrant {
        require(accepted[asset], "not accepted");
        if (deposits[msg.sender][asset] == 0) {
            require(assetsOf[msg.sender].length < MAX_ASSETS, "too many assets");
            assetsOf[msg.sender].push(asset);
        }
        deposits[msg.sender][asset] += amount;
        asset.safeTransferFrom(msg.sender, address(this), amount);
    }

    function withdraw(IERC20 asset, uint256 amount) external nonReentrant {
        _debit(msg.sender, asset, amount);
        _requireSafe(msg.sender);
        asset.safeTransfer(msg.sender, amount);
    }

    function mint(uint256 amount) external nonReentrant {
        debt[msg.sender] += amount;
        _requireSafe(msg.sender);
        stable.mint(msg.sender, amount);
    }

    function repay(uint256 amount) external nonReentrant {
        debt[msg.sender] -= amount;
        stable.burn(msg.sender, amount);
    }

    function liquidate(address account, IERC20 asset, uint256 amount, uint256 maxRepay) external nonReentrant {
        require(collateralValue(account) * 100 < debt[account] * LIQUIDATION_RATIO, "healthy");
        uint256 repaid = (valuer.valueOf(asset, amount) * 100) / (100 + BONUS) + 1;
        require(repaid <= maxRepay, "price moved");
        debt[account] -= repaid;
        _debit(account, asset, amount);
        stable.burn(msg.sender, repaid);
        asset.safeTransfer(msg.sender, amount);
        emit Liquidated(account, asset, amount, repaid);
    }

    function _debit(address account, IERC20 asset, uint256 amount) private {
        deposits[account][asset] -= amount;
        if (deposits[account][asset] != 0) return;
        IERC20[] storage list = assetsOf[account];
        for (uint256 i; i < list.length; ++i) {
            if (list[i] == asset) {
                list[i] = list[list.length - 1];
                list.pop();
                return;
            }
        }
    }

    function _requireSafe(address account) private view {
        if (debt[account] == 0) return;
        require(collateralValue(account) * 100 >= debt[account] * MINT_RATIO, "undercollateralised");
    }
}
