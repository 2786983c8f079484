// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract ExitPortal {
    struct Batch { bytes32 root; uint256 postedAt; }

    uint256 public constant DEPTH = 16;
    uint256 public constant CHALLENGE_PERIOD = 7 days;
    IERC20 public immutable token;
    address public immutable proposer;
    address public immutable guardian;
    uint256 public depositNonce;
    bool public paused;
    Batch[] public batches;
    mapping(uint256 => mapping(uint256 => uint256)) private exitWords;

    event Deposited(uint256 indexed nonce, address indexed recipient, uint256 amount);
    event Exited(uint256 indexed batchId, uint256 index, address recipient, uint256 amount);

    constructor(IERC20 token_, address proposer_, address guardian_) {
        token = token_;
        proposer = proposer_;
        guardian = guardian_;
    }

    function deposit(address recipient, uint256 amount) external {
        require(!paused, "paused");
        require(recipient != address(0) && amount > 0, "input");
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        emit Deposited(depositNonce++, recipient, amount);
    }

    function postBatch(bytes32 root) external {
        require(msg.sender == proposer, "not proposer");
        batches.push(Batch(root, block.timestamp));
    }

    function vetoBatch(uint256 batchId) external {
        require(msg.sender == guardian, "not guardian");
        require(block.timestamp < batches[batchId].postedAt + CHALLENGE_PERIOD, "final");
        batches[batchId].root = bytes32(0);
    }

    function setPaused(bool value) external {
        require(msg.sender == guardian, "not guardian");
        paused = value;
    }

    function hasExited(uint256 batchId, uint256 index) public view returns (bool) {
        return exitWords[batchId][index >> 8] & (1 << (index & 255)) != 0;
    }

    function finalizeExit(
        uint256 batchId,
        uint256 index,
        address recipient,
        uint256 amount,
        bytes32[DEPTH] calldata siblings
    ) external {
        Batch memory b = batches[batchId];
        require(!paused, "paused");
        require(b.root != bytes32(0) && block.timestamp >= b.postedAt + CHALLENGE_PERIOD, "not final");
        require(!hasExited(batchId, index), "exited");
        bytes32 node = keccak256(abi.encode(block.chainid, address(this), recipient, amount));
        for (uint256 i; i < DEPTH; ++i) {
            node = (index >> i) & 1 == 0
                ? keccak256(abi.encode(node, siblings[i]))
                : keccak256(abi.encode(siblings[i], node));
        }
        require(node == b.root, "proof");
        exitWords[batchId][index >> 8] |= 1 << (index & 255);
        require(token.transfer(recipient, amount), "transfer");
        emit Exited(batchId, index, recipient, amount);
    }
}
