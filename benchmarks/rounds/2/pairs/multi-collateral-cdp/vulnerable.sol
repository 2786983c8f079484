// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IAggregator {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

interface IStable {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

/// Mints a stablecoin against a basket of listed 18-decimal collaterals.
contract CdpEngine is ReentrancyGuard {
    uint256 public constant MINT_RATIO = 150;
    uint256 public constant LIQ_RATIO = 130;
    IStable public immutable stable;
    address public immutable governor;
    mapping(address => IAggregator) public feeds;
    mapping(address => address[]) private held;
    mapping(address => mapping(address => uint256)) public collateral;
    mapping(address => uint256) public debt;

    constructor(IStable stable_) {
        stable = stable_;
        governor = msg.sender;
    }

    function listAsset(address asset, IAggregator feed) external {
        require(msg.sender == governor && address(feeds[asset]) == address(0), "denied");
        feeds[asset] = feed;
    }

    function priceOf(address asset) public view returns (uint256) {
        (, int256 p,, uint256 at,) = feeds[asset].latestRoundData();
        require(p > 0 && block.timestamp - at <= 1 hours, "bad price");
        return uint256(p);
    }

    function accountValue(address user) public view returns (uint256 total) {
        address[] storage list = held[user];
        for (uint256 i; i < list.length; i++) {
            total += collateral[user][list[i]] * priceOf(list[i]) / 1e8;
        }
    }

    function deposit(address asset, uint256 amount) external nonReentrant {
        require(address(feeds[asset]) != address(0) && amount > 0, "bad deposit");
        require(IERC20(asset).transferFrom(msg.sender, address(this), amount), "transfer");
        if (collateral[msg.sender][asset] == 0) held[msg.sender].push(asset);
        collateral[msg.sender][asset] += amount;
    }

    function withdraw(address asset, uint256 amount) external nonReentrant {
        collateral[msg.sender][asset] -= amount;
        _sync(msg.sender, asset);
        require(debt[msg.sender] == 0 || _covered(msg.sender, MINT_RATIO), "ratio");
        require(IERC20(asset).transfer(msg.sender, amount), "transfer");
    }

    function borrow(uint256 amount) external nonReentrant {
        debt[msg.sender] += amount;
        require(_covered(msg.sender, MINT_RATIO), "ratio");
        stable.mint(msg.sender, amount);
    }

    function repay(uint256 amount) external nonReentrant {
        debt[msg.sender] -= amount;
        stable.burn(msg.sender, amount);
    }

    function liquidate(address user, address asset, uint256 amount) external nonReentrant {
        require(!_covered(user, LIQ_RATIO), "healthy");
        uint256 seized = amount * 105e6 / priceOf(asset);
        if (seized > collateral[user][asset]) {
            seized = collateral[user][asset];
            amount = (seized * priceOf(asset) + 105e6 - 1) / 105e6;
        }
        debt[user] -= amount;
        collateral[user][asset] -= seized;
        stable.burn(msg.sender, amount);
        require(IERC20(asset).transfer(msg.sender, seized), "transfer");
    }

    function _covered(address user, uint256 ratio) private view returns (bool) {
        return accountValue(user) * 100 >= debt[user] * ratio;
    }

    function _sync(address user, address asset) private {
        if (collateral[user][asset] != 0) return;
        address[] storage list = held[user];
        for (uint256 i; i < list.length; i++) {
            if (list[i] == asset) {
                list[i] = list[list.length - 1];
                list.pop();
                return;
            }
        }
    }
}
