// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function decimals() external view returns (uint8);
}

interface IFeed {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

contract BasketLending {
    IERC20 public immutable stable;
    address public immutable lender;
    IERC20[] public assets;
    IFeed[] public feeds;
    mapping(address => mapping(uint256 => uint256)) public posted;
    mapping(address => uint256) public debt;

    constructor(IERC20 stable_, IERC20[] memory assets_, IFeed[] memory feeds_) {
        require(stable_.decimals() == 18 && assets_.length == feeds_.length, "config");
        for (uint256 i; i < assets_.length; i++) require(assets_[i] != stable_, "config");
        (stable, lender) = (stable_, msg.sender);
        assets = assets_;
        feeds = feeds_;
    }

    function withdrawLiquidity(uint256 amount) external {
        require(msg.sender == lender, "lender");
        require(stable.transfer(lender, amount), "transfer");
    }

    function post(uint256 i, uint256 amount) external {
        posted[msg.sender][i] += amount;
        require(assets[i].transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= collateralValue(msg.sender) * 80 / 100, "health");
        require(stable.transfer(msg.sender, amount), "transfer");
    }

    function close() external {
        _settle(msg.sender);
    }

    function liquidate(address user) external {
        require(debt[user] > collateralValue(user) * 92 / 100, "health");
        _settle(user);
    }

    function collateralValue(address user) public view returns (uint256 value) {
        for (uint256 i; i < assets.length; i++) {
            if (posted[user][i] == 0) continue;
            (, int256 answer,, uint256 updatedAt,) = feeds[i].latestRoundData();
            require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "price");
            uint256 unit = 10 ** (uint256(feeds[i].decimals()) + assets[i].decimals());
            value += posted[user][i] * uint256(answer) * 1e18 / unit;
        }
    }

    function _settle(address user) internal {
        uint256 owed = debt[user];
        debt[user] = 0;
        require(stable.transferFrom(msg.sender, address(this), owed), "transfer");
        for (uint256 i; i < assets.length; i++) {
            uint256 amount = posted[user][i];
            posted[user][i] = 0;
            if (amount > 0) require(assets[i].transfer(msg.sender, amount), "transfer");
        }
    }
}
