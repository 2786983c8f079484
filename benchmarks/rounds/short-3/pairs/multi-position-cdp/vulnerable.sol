// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
}

interface IFeed {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

contract PositionDollar {
    struct Position { address owner; uint256 collateral; uint256 debt; }
    IERC20 public immutable weth;
    IFeed public immutable feed;
    Position[] public positions;
    mapping(address => uint256) public balanceOf;

    constructor(IERC20 w, IFeed f) { require(f.decimals() == 8, "feed"); weth = w; feed = f; }

    modifier owns(uint256 id) { require(positions[id].owner == msg.sender, "owner"); _; }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function open(uint256 amount) external returns (uint256) {
        require(weth.transferFrom(msg.sender, address(this), amount), "transfer");
        positions.push(Position(msg.sender, amount, 0));
        return positions.length - 1;
    }

    function mint(uint256 id, uint256 amount) external owns(id) {
        positions[id].debt += amount;
        balanceOf[msg.sender] += amount;
        require(covers(id, 150), "ratio");
    }

    function repay(uint256 id, uint256 amount) public {
        balanceOf[msg.sender] -= amount;
        positions[id].debt -= amount;
    }

    function withdraw(uint256 id, uint256 amount) external owns(id) {
        positions[id].collateral -= amount;
        require(covers(id, 150), "ratio");
        require(weth.transfer(msg.sender, amount), "transfer");
    }

    function moveCollateral(uint256 src, uint256 dst, uint256 amount) external owns(src) {
        positions[src].collateral -= amount;
        positions[dst].collateral += amount;
        require(covers(dst, 150), "ratio");
    }

    function liquidate(uint256 id, uint256 amount) external {
        require(!covers(id, 130), "healthy");
        repay(id, amount);
        uint256 seized = amount * 1.05e8 / _price();
        if (seized > positions[id].collateral) seized = positions[id].collateral;
        positions[id].collateral -= seized;
        require(weth.transfer(msg.sender, seized), "transfer");
    }

    function covers(uint256 id, uint256 percent) public view returns (bool) {
        Position storage p = positions[id];
        return p.debt == 0 || p.collateral * _price() * 100 >= p.debt * percent * 1e8;
    }

    function _price() internal view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "feed");
        return uint256(answer);
    }
}
