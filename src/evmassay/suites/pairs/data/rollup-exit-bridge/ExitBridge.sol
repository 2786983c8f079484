// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IRollup {
    /// @notice Root of the append-only L2 exit tree at a batch; zero until the batch is final.
    function finalizedExitRoot(uint256 batch) external view returns (bytes32);
}

/// @notice L1 side of a rollup's native ETH bridge.
contract ExitBridge {
    uint256 public constant DEPTH = 32;

    IRollup public immutable rollup;
    address public immutable guardian;
    uint256 public depositCount;
    bytes32 public depositAccumulator;
    bool public depositsPaused;
    mapping(uint256 => uint256) private claimedWords;
    mapping(address => uint256) public undelivered;

    event Deposited(uint256 indexed index, address indexed from, address indexed to, uint256 amount);
    event Claimed(uint256 indexed index, address indexed to, uint256 amount);

    constructor(IRollup rollup_, address guardian_) {
        rollup = rollup_;
        guardian = guardian_;
    }

    function setDepositsPaused(bool paused) external {
        require(msg.sender == guardian, "not guardian");
        depositsPaused = paused;
    }

    function deposit(address to) external payable {
        require(!depositsPaused, "paused");
        require(msg.value != 0 && to != address(0), "bad deposit");
        uint256 index = depositCount++;
        depositAccumulator = keccak256(abi.encode(depositAccumulator, index, to, msg.value));
        emit Deposited(index, msg.sender, to, msg.value);
    }

    function claim(uint256 batch, uint256 index, address to, uint256 amount, bytes32[DEPTH] calldata proof) external {
        require(!isClaimed(index), "claimed");
        bytes32 root = rollup.finalizedExitRoot(batch);
        require(root != bytes32(0), "not final");
        require(_rootFrom(leafHash(to, amount), index, proof) == root, "bad proof");
        claimedWords[index >> 8] |= uint256(1) << (index & 255);
        emit Claimed(index, to, amount);
        if (!payable(to).send(amount)) undelivered[to] += amount;
    }

    function collect(address payable to) external {
        uint256 amount = undelivered[msg.sender];
        undelivered[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send");
    }

    function isClaimed(uint256 index) public view returns (bool) {
        return (claimedWords[index >> 8] >> (index & 255)) & 1 == 1;
    }

    function leafHash(address to, uint256 amount) public view returns (bytes32) {
        return keccak256(abi.encode(block.chainid, address(this), to, amount));
    }

    function _rootFrom(bytes32 node, uint256 index, bytes32[DEPTH] calldata proof) private pure returns (bytes32) {
        for (uint256 h; h < DEPTH; ++h) {
            node = (index >> h) & 1 == 1
                ? keccak256(abi.encodePacked(proof[h], node))
                : keccak256(abi.encodePacked(node, proof[h]));
        }
        return node;
    }
}
