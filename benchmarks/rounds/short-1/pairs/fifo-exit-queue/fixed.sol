// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract ExitQueue {
    struct Request {
        address owner;
        uint256 amount;
        uint256 readyAt;
    }

    uint256 public constant DELAY = 3 days;
    IERC20 public immutable token;
    uint256 public head;
    Request[] public requests;
    mapping(address => uint256) public staked;

    constructor(IERC20 token_) {
        token = token_;
    }

    function stake(uint256 amount) external {
        staked[msg.sender] += amount;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function request(uint256 amount) external returns (uint256 id) {
        require(amount > 0, "amount");
        staked[msg.sender] -= amount;
        id = requests.length;
        requests.push(Request(msg.sender, amount, block.timestamp + DELAY));
    }

    function cancel(uint256 id) external {
        Request memory r = requests[id];
        require(id >= head && r.owner == msg.sender, "request");
        delete requests[id];
        staked[msg.sender] += r.amount;
    }

    function process(uint256 count) external {
        for (uint256 i; i < count && head < requests.length; i++) {
            Request memory r = requests[head];
            if (r.readyAt > block.timestamp) break;
            head++;
            if (r.owner == address(0)) continue;
            require(token.transfer(r.owner, r.amount), "transfer");
        }
    }
}
