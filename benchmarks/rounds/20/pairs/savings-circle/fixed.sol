// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract SavingsCircle {
    IERC20 public immutable asset;
    uint256 public immutable size;
    uint256 public immutable contribution;
    uint256 public startedAt;
    uint256 public round;
    address[] public roster;
    mapping(address => uint256) public seatOf;
    mapping(address => uint256) public roundsPaid;
    mapping(address => uint256) public claimable;

    event RoundClosed(uint256 indexed round, address indexed recipient);

    constructor(IERC20 asset_, uint256 size_, uint256 contribution_) {
        require(size_ >= 3 && size_ <= 24 && contribution_ > 0, "config");
        asset = asset_;
        size = size_;
        contribution = contribution_;
    }

    function bond() public view returns (uint256) {
        return size * contribution;
    }

    function join() external {
        require(startedAt == 0 && seatOf[msg.sender] == 0, "cannot join");
        roster.push(msg.sender);
        seatOf[msg.sender] = roster.length;
        if (roster.length == size) startedAt = block.timestamp;
        require(asset.transferFrom(msg.sender, address(this), bond()), "transfer");
    }

    function leave() external {
        uint256 seat = seatOf[msg.sender];
        require(startedAt == 0 && seat != 0, "cannot leave");
        address last = roster[roster.length - 1];
        roster[seat - 1] = last;
        seatOf[last] = seat;
        roster.pop();
        delete seatOf[msg.sender];
        require(asset.transfer(msg.sender, bond()), "transfer");
    }

    function contribute() external {
        require(startedAt != 0 && round < size, "not running");
        require(seatOf[msg.sender] != 0 && roundsPaid[msg.sender] <= round, "not due");
        roundsPaid[msg.sender] += 1;
        require(asset.transferFrom(msg.sender, address(this), contribution), "transfer");
    }

    function closeRound() external {
        require(startedAt != 0 && round < size, "not running");
        require(block.timestamp >= startedAt + (round + 1) * 30 days, "round open");
        address recipient = roster[round];
        claimable[recipient] += size * contribution;
        emit RoundClosed(round++, recipient);
    }

    function collect() external {
        uint256 amount = claimable[msg.sender];
        claimable[msg.sender] = 0;
        if (round == size) {
            amount += roundsPaid[msg.sender] * contribution;
            roundsPaid[msg.sender] = 0;
        }
        require(asset.transfer(msg.sender, amount), "transfer");
    }
}
