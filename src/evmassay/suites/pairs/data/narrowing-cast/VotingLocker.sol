// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Locks a community token, of which there are a trillion, for voting weight. One slot holds a position.
contract VotingLocker {
    struct Position {
        uint96 locked;
        address delegatee;
    }

    uint256 public constant LOCK_PERIOD = 14 days;

    IERC20 public immutable token;
    mapping(address => Position) public positions;
    mapping(address => uint256) public unlocksAt;
    mapping(address => uint256) public weightOf;

    event Locked(address indexed holder, uint256 amount);
    event Unlocked(address indexed holder, uint256 amount);
    event Delegated(address indexed holder, address indexed delegatee);

    constructor(IERC20 token_) {
        token = token_;
    }

    function lock(uint256 amount) external {
        uint96 added = _toUint96(amount);
        positions[msg.sender].locked += added;
        weightOf[voterFor(msg.sender)] += added;
        unlocksAt[msg.sender] = block.timestamp + LOCK_PERIOD;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
        emit Locked(msg.sender, amount);
    }

    function unlock(uint256 amount) external {
        require(block.timestamp >= unlocksAt[msg.sender], "still locked");
        uint96 removed = uint96(amount);
        positions[msg.sender].locked -= removed;
        weightOf[voterFor(msg.sender)] -= removed;
        require(token.transfer(msg.sender, amount), "transfer failed");
        emit Unlocked(msg.sender, amount);
    }

    function delegateTo(address delegatee) external {
        Position storage position = positions[msg.sender];
        weightOf[voterFor(msg.sender)] -= position.locked;
        position.delegatee = delegatee;
        weightOf[voterFor(msg.sender)] += position.locked;
        emit Delegated(msg.sender, delegatee);
    }

    function voterFor(address holder) public view returns (address) {
        address delegatee = positions[holder].delegatee;
        return delegatee == address(0) ? holder : delegatee;
    }

    function _toUint96(uint256 amount) private pure returns (uint96) {
        require(amount <= type(uint96).max, "amount too large");
        return uint96(amount);
    }
}
