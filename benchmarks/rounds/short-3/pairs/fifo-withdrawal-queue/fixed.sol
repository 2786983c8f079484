// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract FifoWithdrawalQueue {
    struct Request { address user; uint256 amount; uint256 readyAt; }
    IERC20 public immutable asset;
    uint256 public constant DELAY = 3 days;
    uint256 public head;
    Request[] public queue;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public claimable;

    constructor(IERC20 a) { asset = a; }

    function stake(uint256 amount) external {
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
        staked[msg.sender] += amount;
    }

    function request(uint256 amount) external returns (uint256) {
        require(amount > 0, "zero");
        staked[msg.sender] -= amount;
        queue.push(Request(msg.sender, amount, block.timestamp + DELAY));
        return queue.length - 1;
    }

    function cancel(uint256 id) external {
        Request storage r = queue[id];
        require(id >= head && r.user == msg.sender, "request");
        staked[msg.sender] += r.amount;
        r.amount = 0;
    }

    function process(uint256 count) external {
        for (; count > 0 && head < queue.length; count--) {
            Request storage r = queue[head];
            if (r.readyAt > block.timestamp) break;
            claimable[r.user] += r.amount;
            head++;
        }
    }

    function claim() external {
        uint256 amount = claimable[msg.sender];
        claimable[msg.sender] = 0;
        require(asset.transfer(msg.sender, amount), "transfer");
    }
}
