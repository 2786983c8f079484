// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IPriceFeed {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

contract SubaccountStable {
    struct Position { address owner; uint256 collateral; uint256 debt; }

    IERC20 public immutable weth;
    IPriceFeed public immutable feed;
    Position[] public positions;
    mapping(address => uint256) public balanceOf;

    modifier onlyOwnerOf(uint256 id) {
        require(positions[id].owner == msg.sender, "not owner");
        _;
    }

    constructor(IERC20 weth_, IPriceFeed feed_) {
        require(feed_.decimals() == 8, "bad feed");
        weth = weth_;
        feed = feed_;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function open(uint256 collateral) external returns (uint256) {
        require(weth.transferFrom(msg.sender, address(this), collateral), "transfer failed");
        positions.push(Position(msg.sender, collateral, 0));
        return positions.length - 1;
    }

    function draw(uint256 id, uint256 coins, uint256 collateral) external onlyOwnerOf(id) {
        positions[id].debt += coins;
        positions[id].collateral -= collateral;
        require(covered(id, 150), "unhealthy");
        balanceOf[msg.sender] += coins;
        require(weth.transfer(msg.sender, collateral), "transfer failed");
    }

    function repay(uint256 id, uint256 coins) external {
        balanceOf[msg.sender] -= coins;
        positions[id].debt -= coins;
    }

    function moveCollateral(uint256 from, uint256 to, uint256 amount) external onlyOwnerOf(from) onlyOwnerOf(to) {
        positions[from].collateral -= amount;
        positions[to].collateral += amount;
        require(covered(to, 150), "unhealthy");
    }

    function liquidate(uint256 id) external {
        require(!covered(id, 125), "healthy");
        Position storage p = positions[id];
        uint256 seized = p.debt * 110 * 1e6 / _price();
        if (seized > p.collateral) seized = p.collateral;
        balanceOf[msg.sender] -= p.debt;
        p.debt = 0;
        p.collateral -= seized;
        require(weth.transfer(msg.sender, seized), "transfer failed");
    }

    function covered(uint256 id, uint256 percent) public view returns (bool) {
        Position storage p = positions[id];
        return p.debt == 0 || p.collateral * _price() * 100 >= p.debt * percent * 1e8;
    }

    function _price() private view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "bad price");
        return uint256(answer);
    }
}
