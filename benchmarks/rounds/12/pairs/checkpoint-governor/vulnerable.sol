// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

contract CheckpointGovernor {
    struct Checkpoint { uint256 fromBlock; uint256 votes; }
    struct Proposal { address to; uint256 amount; uint256 snapshot; uint256 end; uint256 yes; uint256 no; bool executed; }

    IERC20 public immutable token;
    uint256 public immutable quorum;
    mapping(address => uint256) public staked;
    mapping(address => Checkpoint[]) private history;
    mapping(uint256 => mapping(address => bool)) public voted;
    Proposal[] public proposals;

    constructor(IERC20 token_, uint256 quorum_) {
        require(quorum_ >= 100, "quorum");
        token = token_;
        quorum = quorum_;
    }

    receive() external payable {}

    function stake(uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
        _write(msg.sender);
    }

    function unstake(uint256 amount) external {
        staked[msg.sender] -= amount;
        _write(msg.sender);
        token.safeTransfer(msg.sender, amount);
    }

    function votesAt(address account, uint256 blockNumber) public view returns (uint256) {
        require(blockNumber < block.number, "not final");
        Checkpoint[] storage list = history[account];
        uint256 low;
        uint256 high = list.length;
        while (low < high) {
            uint256 mid = (low + high) / 2;
            if (list[mid].fromBlock > blockNumber) high = mid;
            else low = mid + 1;
        }
        return low == 0 ? 0 : list[low - 1].votes;
    }

    function propose(address to, uint256 amount) external returns (uint256) {
        require(votesAt(msg.sender, block.number - 1) >= quorum / 100, "threshold");
        proposals.push(Proposal(to, amount, block.number + 7200, block.number + 50_400, 0, 0, false));
        return proposals.length - 1;
    }

    function vote(uint256 id, bool support) external {
        Proposal storage p = proposals[id];
        require(block.number <= p.end && !voted[id][msg.sender], "closed");
        voted[id][msg.sender] = true;
        uint256 weight = votesAt(msg.sender, p.snapshot);
        if (support) p.yes += weight;
        else p.no += weight;
    }

    function execute(uint256 id) external {
        Proposal storage p = proposals[id];
        require(block.number > p.end + 14_400 && !p.executed, "state");
        require(p.yes >= quorum && p.yes > p.no, "defeated");
        p.executed = true;
        _send(p.to, p.amount);
    }

    function _write(address account) private {
        Checkpoint[] storage list = history[account];
        if (list.length > 0 && list[list.length - 1].fromBlock == block.number) {
            Checkpoint memory last = list[list.length - 1];
            last.votes = staked[account];
        } else {
            list.push(Checkpoint(block.number, staked[account]));
        }
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
