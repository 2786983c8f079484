// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev For plain ERC-20 tokens: no transfer fees, rebasing or hooks.
library SafeTransfer {
    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Locked governance tokens vote weekly on gauges and share the incentives posted for them.
contract VoteEscrow {
    using SafeTransfer for IERC20;

    struct Lock { address owner; uint256 amount; uint256 end; uint256 lastVoted; }
    struct Ballot { uint256 votes; uint256 incentives; }

    uint256 public constant MAX_LOCK = 104 weeks;
    IERC20 public immutable govToken;
    IERC20 public immutable usdc;
    uint256 public lockCount;
    mapping(uint256 => Lock) public locks;
    mapping(uint256 => mapping(address => Ballot)) public ballots;
    mapping(uint256 => mapping(address => mapping(address => uint256))) public votesOf;
    mapping(uint256 => mapping(address => mapping(address => uint256))) public postedBy;

    constructor(IERC20 govToken_, IERC20 usdc_) {
        govToken = govToken_;
        usdc = usdc_;
    }

    function epoch() public view returns (uint256) {
        return block.timestamp / 1 weeks;
    }

    function createLock(uint256 amount, uint256 duration) external returns (uint256 id) {
        require(amount > 0 && duration >= 1 weeks && duration <= MAX_LOCK, "bad lock");
        govToken.pull(msg.sender, amount);
        id = ++lockCount;
        locks[id] = Lock(msg.sender, amount, block.timestamp + duration, 0);
    }

    function merge(uint256 fromId, uint256 toId) external {
        require(fromId != toId, "same lock");
        Lock memory from = locks[fromId];
        Lock storage to = locks[toId];
        require(from.owner == msg.sender && to.owner == msg.sender, "not owner");
        to.amount += from.amount;
        if (from.end > to.end) to.end = from.end;
        delete locks[fromId];
    }

    function withdraw(uint256 id) external {
        Lock memory l = locks[id];
        require(l.owner == msg.sender && block.timestamp >= l.end, "locked");
        delete locks[id];
        govToken.push(msg.sender, l.amount);
    }

    function vote(uint256 id, address gauge) external {
        Lock storage l = locks[id];
        uint256 e = epoch();
        uint256 epochEnd = (e + 1) * 1 weeks;
        require(l.owner == msg.sender, "not owner");
        require(l.lastVoted < e, "already voted");
        require(l.end > epochEnd, "expiring");
        l.lastVoted = e;
        uint256 weight = l.amount * (l.end - epochEnd) / MAX_LOCK;
        ballots[e][gauge].votes += weight;
        votesOf[e][gauge][msg.sender] += weight;
    }

    function postIncentive(address gauge, uint256 amount) external {
        usdc.pull(msg.sender, amount);
        ballots[epoch()][gauge].incentives += amount;
        postedBy[epoch()][gauge][msg.sender] += amount;
    }

    function claim(uint256 e, address gauge) external {
        require(e < epoch(), "epoch open");
        Ballot memory b = ballots[e][gauge];
        uint256 amount;
        if (b.votes == 0) {
            amount = postedBy[e][gauge][msg.sender];
            postedBy[e][gauge][msg.sender] = 0;
        } else {
            amount = b.incentives * votesOf[e][gauge][msg.sender] / b.votes;
            votesOf[e][gauge][msg.sender] = 0;
        }
        require(amount > 0, "nothing to claim");
        usdc.push(msg.sender, amount);
    }
}
