// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IDecimals {
    function decimals() external view returns (uint8);
}

interface IStable {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

interface IPriceRouter {
    /// @return USD per whole token, 18 decimals. Reverts when stale or zero.
    function usdPrice(address token) external view returns (uint256);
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

contract StableEngine {
    using SafeTransfer for IERC20;

    struct Asset {
        uint256 unit;
        uint256 ratioBps;
    }

    IStable public immutable stable;
    IPriceRouter public immutable prices;
    address public immutable governor;
    address[] public assetList;
    mapping(address => Asset) public assets;
    mapping(address => mapping(address => uint256)) public deposits;
    mapping(address => uint256) public debtOf;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IStable stable_, IPriceRouter prices_) {
        stable = stable_;
        prices = prices_;
        governor = msg.sender;
    }

    function listAsset(address token, uint256 ratioBps) external {
        require(msg.sender == governor, "not governor");
        require(assets[token].unit == 0 && assetList.length < 10 && ratioBps <= 8_000, "listing");
        uint8 places = IDecimals(token).decimals();
        require(places >= 6 && places <= 24, "decimals");
        assets[token] = Asset(10 ** uint256(places), ratioBps);
        assetList.push(token);
    }

    function deposit(address token, uint256 amount) external nonReentrant {
        require(assets[token].unit != 0, "not listed");
        uint256 held = IERC20(token).balanceOf(address(this));
        IERC20(token).safeTransferFrom(msg.sender, address(this), amount);
        deposits[msg.sender][token] += IERC20(token).balanceOf(address(this)) - held;
    }

    function withdraw(address token, uint256 amount) external nonReentrant {
        deposits[msg.sender][token] -= amount;
        require(healthy(msg.sender), "unhealthy");
        IERC20(token).safeTransfer(msg.sender, amount);
    }

    function mint(uint256 amount) external nonReentrant {
        debtOf[msg.sender] += amount;
        require(debtOf[msg.sender] >= 500e18 && healthy(msg.sender), "debt");
        stable.mint(msg.sender, amount);
    }

    function repay(uint256 amount) external nonReentrant {
        debtOf[msg.sender] -= amount;
        stable.burn(msg.sender, amount);
    }

    function liquidate(address user, address token, uint256 amount) external nonReentrant {
        require(!healthy(user), "healthy");
        uint256 seized = amount * 105 * assets[token].unit / (prices.usdPrice(token) * 100);
        require(seized > 0, "zero");
        debtOf[user] -= amount;
        deposits[user][token] -= seized;
        stable.burn(msg.sender, amount);
        IERC20(token).safeTransfer(msg.sender, seized);
    }

    function healthy(address user) public view returns (bool) {
        return debtOf[user] == 0 || collateralValue(user) >= debtOf[user];
    }

    function collateralValue(address user) public view returns (uint256 total) {
        for (uint256 i; i < assetList.length; i++) {
            address token = assetList[i];
            uint256 amount = deposits[user][token];
            if (amount == 0) continue;
            uint256 value = amount * prices.usdPrice(token) / 1e18;
            total += value * assets[token].ratioBps / 10_000;
        }
    }
}
