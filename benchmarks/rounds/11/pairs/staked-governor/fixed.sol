// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

contract StakedGovernor {
    using SafeTransfer for IERC20;

    struct Proposal {
        address payable to;
        uint256 amount;
        uint256 end;
        uint256 support;
        uint256 against;
        bool executed;
    }
    IERC20 public immutable token;
    uint256 public constant QUORUM = 100_000e18;
    uint256 public constant THRESHOLD = 10_000e18;
    Proposal[] public proposals;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public unlockAt;
    mapping(uint256 => mapping(address => bool)) public voted;

    event Proposed(uint256 indexed id, address to, uint256 amount);

    constructor(IERC20 t) {
        token = t;
    }

    receive() external payable {}

    function stake(uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
    }

    function unstake(uint256 amount) external {
        require(block.timestamp > unlockAt[msg.sender], "locked");
        staked[msg.sender] -= amount;
        token.safeTransfer(msg.sender, amount);
    }

    function propose(address payable to, uint256 amount) external returns (uint256 id) {
        require(staked[msg.sender] >= THRESHOLD, "threshold");
        id = proposals.length;
        proposals.push(Proposal(to, amount, block.timestamp + 5 days, 0, 0, false));
        unlockAt[msg.sender] = block.timestamp + 5 days;
        emit Proposed(id, to, amount);
    }

    function vote(uint256 id, bool support) external {
        Proposal storage p = proposals[id];
        require(block.timestamp < p.end && !voted[id][msg.sender], "cannot vote");
        voted[id][msg.sender] = true;
        if (p.end > unlockAt[msg.sender]) unlockAt[msg.sender] = p.end;
        if (support) p.support += staked[msg.sender];
        else p.against += staked[msg.sender];
    }

    function execute(uint256 id) external {
        Proposal storage p = proposals[id];
        require(block.timestamp > p.end + 2 days && !p.executed, "not ready");
        require(p.support >= QUORUM && p.support > p.against, "defeated");
        p.executed = true;
        _sendEth(p.to, p.amount);
    }

    function _sendEth(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
