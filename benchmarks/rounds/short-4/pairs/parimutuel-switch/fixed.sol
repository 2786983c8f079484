// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Parimutuel {
    IERC20 public immutable token;
    address public immutable resolver;
    uint256 public immutable closesAt;
    uint256[2] public pool;
    mapping(address => uint256[2]) public stakes;
    bool public resolved;
    uint256 public winner;

    constructor(IERC20 token_, address resolver_, uint256 closesAt_) {
        token = token_;
        resolver = resolver_;
        closesAt = closesAt_;
    }

    function bet(uint256 side, uint256 amount) external {
        require(block.timestamp < closesAt, "closed");
        stakes[msg.sender][side] += amount;
        pool[side] += amount;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function switchSide(uint256 from, uint256 amount) external {
        require(block.timestamp < closesAt, "closed");
        stakes[msg.sender][from] -= amount;
        stakes[msg.sender][1 - from] += amount;
        pool[from] -= amount;
        pool[1 - from] += amount;
    }

    function resolve(uint256 side) external {
        require(msg.sender == resolver && !resolved && side < 2, "not allowed");
        require(block.timestamp >= closesAt && block.timestamp < closesAt + 30 days, "outside window");
        resolved = true;
        winner = side;
    }

    function claim() external {
        require(resolved || block.timestamp >= closesAt + 30 days, "pending");
        uint256[2] memory mine = stakes[msg.sender];
        delete stakes[msg.sender];
        uint256 amount = mine[0] + mine[1];
        if (resolved && pool[winner] > 0) {
            amount = mine[winner] * (pool[0] + pool[1]) / pool[winner];
        }
        require(token.transfer(msg.sender, amount), "transfer failed");
    }
}
