// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract VoteEscrow {
    struct Lock { address owner; uint256 amount; uint256 end; uint256 votedEpoch; }

    IERC20 public immutable token;
    IERC20 public immutable reward;
    uint256 public lockCount;
    mapping(uint256 => Lock) public locks;
    mapping(bytes32 => uint256) public weight;
    mapping(bytes32 => uint256) public incentives;
    mapping(bytes32 => mapping(address => uint256)) public votes;
    mapping(bytes32 => mapping(address => uint256)) public sponsored;

    constructor(IERC20 token_, IERC20 reward_) {
        token = token_;
        reward = reward_;
    }

    function epoch() public view returns (uint256) {
        return block.timestamp / 1 weeks;
    }

    function createLock(uint256 amount) external returns (uint256 id) {
        require(amount > 0, "amount");
        id = ++lockCount;
        locks[id] = Lock(msg.sender, amount, block.timestamp + 52 weeks, 0);
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function merge(uint256 fromId, uint256 toId) external {
        Lock storage from = locks[fromId];
        Lock storage to = locks[toId];
        require(fromId != toId, "same lock");
        require(from.owner == msg.sender && to.owner == msg.sender, "not owner");
        require(from.votedEpoch < epoch(), "voted");
        to.amount += from.amount;
        if (from.end > to.end) to.end = from.end;
        delete locks[fromId];
    }

    function unlock(uint256 id) external {
        Lock memory l = locks[id];
        require(l.owner == msg.sender && block.timestamp >= l.end, "locked");
        delete locks[id];
        require(token.transfer(msg.sender, l.amount), "transfer");
    }

    function vote(uint256 id, address gauge) external {
        Lock storage l = locks[id];
        require(l.owner == msg.sender, "not owner");
        require(l.votedEpoch < epoch(), "voted");
        require(l.end >= (epoch() + 1) * 1 weeks, "expiring");
        l.votedEpoch = epoch();
        bytes32 key = _key(epoch(), gauge);
        votes[key][msg.sender] += l.amount;
        weight[key] += l.amount;
    }

    function sponsor(address gauge, uint256 amount) external {
        bytes32 key = _key(epoch(), gauge);
        incentives[key] += amount;
        sponsored[key][msg.sender] += amount;
        require(reward.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function collect(uint256 past, address gauge) external {
        require(past < epoch(), "epoch open");
        bytes32 key = _key(past, gauge);
        uint256 amount = weight[key] == 0
            ? sponsored[key][msg.sender]
            : incentives[key] * votes[key][msg.sender] / weight[key];
        delete votes[key][msg.sender];
        delete sponsored[key][msg.sender];
        require(reward.transfer(msg.sender, amount), "transfer");
    }

    function _key(uint256 e, address gauge) private pure returns (bytes32) {
        return keccak256(abi.encode(e, gauge));
    }
}
