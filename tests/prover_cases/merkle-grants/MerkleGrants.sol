// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Pays out grants listed in a Merkle tree. Relayers may submit claims.
contract MerkleGrants {
    IERC20 public immutable token;
    bytes32 public immutable root;
    uint256 public immutable deadline;
    address public immutable owner = msg.sender;
    mapping(address => bool) public claimed;

    event Claimed(address indexed account, address recipient, uint256 amount);

    constructor(IERC20 token_, bytes32 root_) {
        token = token_;
        root = root_;
        deadline = block.timestamp + 180 days;
    }

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    function claim(address account, uint256 amount, address recipient, uint256 index, bytes32[] calldata proof) external {
        require(block.timestamp <= deadline, "expired");
        require(!claimed[account], "claimed");
        require(_verify(keccak256(abi.encodePacked(account, amount)), index, proof), "bad proof");
        claimed[account] = true;
        require(token.transfer(recipient, amount));
        emit Claimed(account, recipient, amount);
    }

    function recover() external onlyOwner {
        require(block.timestamp > deadline, "still open");
        require(token.transfer(owner, token.balanceOf(address(this))));
    }

    function _verify(bytes32 node, uint256 index, bytes32[] calldata proof) internal view returns (bool) {
        for (uint256 i; i < proof.length; ++i) {
            node = index & 1 == 0 ? keccak256(abi.encode(node, proof[i])) : keccak256(abi.encode(proof[i], node));
            index >>= 1;
        }
        return node == root;
    }
}
