// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract BinaryMarket {
    enum Result { Pending, Yes, No, Void }
    IERC20 public immutable collateral;
    address public immutable resolver = msg.sender;
    uint256 public immutable closesAt;
    Result public result;
    mapping(address => uint256) public yes;
    mapping(address => uint256) public no;

    constructor(IERC20 c, uint256 duration) { collateral = c; closesAt = block.timestamp + duration; }

    function split(uint256 amount) external {
        require(collateral.transferFrom(msg.sender, address(this), amount), "transfer");
        yes[msg.sender] += amount;
        no[msg.sender] += amount;
    }

    function merge(uint256 amount) external {
        yes[msg.sender] -= amount;
        no[msg.sender] -= amount;
        require(collateral.transfer(msg.sender, amount), "transfer");
    }

    function transfer(bool side, address to, uint256 amount) external {
        mapping(address => uint256) storage book = side ? yes : no;
        book[msg.sender] -= amount;
        book[to] += amount;
    }

    function resolve(bool outcome) external {
        require(msg.sender == resolver && result == Result.Pending && block.timestamp >= closesAt, "state");
        result = outcome ? Result.Yes : Result.No;
    }

    function expire() external {
        require(result == Result.Pending && block.timestamp >= closesAt + 30 days, "state");
        result = Result.Void;
    }

    function redeem() external {
        require(result != Result.Pending, "pending");
        uint256 amount;
        if (result != Result.No) amount += yes[msg.sender];
        if (result != Result.Yes) amount += no[msg.sender];
        if (result == Result.Void) amount /= 2;
        yes[msg.sender] = 0;
        no[msg.sender] = 0;
        require(collateral.transfer(msg.sender, amount), "transfer");
    }
}
