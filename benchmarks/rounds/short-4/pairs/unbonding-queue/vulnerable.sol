// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract UnbondingQueue {
    struct Request { address account; uint256 amount; uint256 readyAt; }

    uint256 public constant UNBONDING = 7 days;
    uint256 public constant MIN_REQUEST = 0.01 ether;
    mapping(address => uint256) public bonded;
    Request[] public queue;
    uint256 public head;
    uint256 public totalBonded;

    event Bonded(address indexed account, uint256 amount);
    event Processed(uint256 indexed index, address indexed account, uint256 amount);

    function bond() external payable {
        require(msg.value >= MIN_REQUEST, "too small");
        bonded[msg.sender] += msg.value;
        totalBonded += msg.value;
        emit Bonded(msg.sender, msg.value);
    }

    function unbond(uint256 amount) external {
        require(amount >= MIN_REQUEST, "too small");
        bonded[msg.sender] -= amount;
        require(bonded[msg.sender] == 0 || bonded[msg.sender] >= MIN_REQUEST, "remainder too small");
        totalBonded -= amount;
        queue.push(Request(msg.sender, amount, block.timestamp + UNBONDING));
    }

    function process(uint256 maxCount) external {
        for (uint256 i; i < maxCount && head < queue.length; i++) {
            Request memory r = queue[head];
            if (r.readyAt > block.timestamp) break;
            emit Processed(head++, r.account, r.amount);
            (bool ok,) = r.account.call{value: r.amount}("");
            require(ok, "send failed");
        }
    }

    function backlog() external view returns (uint256) {
        return queue.length - head;
    }
}
